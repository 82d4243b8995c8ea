"""Setting homework: the teacher ticks exercises, and saves one file for the whole class."""

from secrets import token_hex

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from regretlab.gui.state.document import Document
from regretlab.gui.style import theme
from regretlab.gui.widgets.labels import label
from regretlab.models import ScenarioError
from regretlab.models.classroom.homework import Assignment
from regretlab.models.core.toml_text import read_table
from regretlab.models.lessons.exercises import EXERCISES
from regretlab.resources import ready_lessons

_NAME = Qt.ItemDataRole.UserRole


class AssignmentDialog(QDialog):
    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Set homework")
        self._document = document
        self.title = QLineEdit("Homework 1", maxLength=80)
        self.title.setAccessibleName("The assignment’s title")
        self.tree, self.items = QTreeWidget(), dict[str, QTreeWidgetItem]()
        self.tree.setHeaderLabels(["Exercise", "Kind"])
        self.tree.setAccessibleName("Exercises")
        for number, lesson in enumerate(map(read_table, ready_lessons()), 1):
            names = [step["exercise"] for step in lesson["steps"] if "exercise" in step]
            if names := [name for name in names if name not in self.items]:
                group = QTreeWidgetItem(self.tree, [f"{number}. {lesson['title']}"])
                group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            for name in names:
                self.items[name] = QTreeWidgetItem(
                    group, [EXERCISES[name].title, EXERCISES[name].kind]
                )
                self.items[name].setCheckState(0, Qt.CheckState.Unchecked)
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)
        self.message = label(
            "Each student gets numbers of their own, made from their name.", wrap=True
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.save = buttons.addButton(
            "Save the assignment…", QDialogButtonBox.ButtonRole.AcceptRole
        )
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        for part in (label("Title"), self.title, self.tree, self.message, buttons):
            column.addWidget(part)
        self.resize(theme.digits(66), theme.lines(32))

    def _save(self) -> None:
        ticked = [
            name for name, item in self.items.items() if item.checkState(0) == Qt.CheckState.Checked
        ]
        if not ticked:
            self.message.setText("Tick at least one exercise.")
        elif path := self._document.ask_where(
            "Save the assignment", "homework.toml", "Assignments (*.toml)"
        ):
            try:
                Assignment(
                    title=self.title.text(), code=token_hex(4), exercises=tuple(ticked)
                ).save(path)
            except ScenarioError as error:
                self.message.setText(str(error))
            else:
                self.message.setText(f"Give {path.name} to your students, and keep it for marking.")
