"""Marking a folder of hand-ins in the window."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from regretlab.gui.state.document import Document
from regretlab.gui.state.job import Job
from regretlab.gui.style import theme
from regretlab.gui.widgets.labels import label
from regretlab.gui.widgets.progress import JobBar
from regretlab.gui.widgets.table import text_table
from regretlab.models import ScenarioError
from regretlab.models.classroom.marking import Marks, files_in, mark_folder
from regretlab.models.core.atomic import check_output
from regretlab.models.scenes.words import counted


class MarksDialog(QDialog):
    def __init__(self, assignment: Path, folder: Path, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Marks")
        self._assignment, self._folder, self._document = assignment, folder, document
        self.marks: Marks | None = None
        self.job, self.tabs = Job(self), QTabWidget()
        self.message = label(f"Marking the hand-ins in {folder.name}…", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.save = buttons.addButton("Save as CSV…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setEnabled(False)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        for part in (self.message, JobBar(self.job), self.tabs, buttons):
            column.addWidget(part, part is self.tabs)
        self.resize(theme.digits(100), theme.lines(28))
        self.finished.connect(self.job.cancel)
        self.job.failed.connect(lambda error: self.message.setText(str(error)))
        self.job.start(partial(mark_folder, assignment, folder), self._show)

    def _show(self, marks: Marks) -> None:
        self.marks = marks
        left_out = f" {counted(len(marks.left_out), 'file').capitalize()} could not be marked."
        marked = f"“{marks.assignment.title}”: {counted(len(marks.rows), 'student')} marked."
        self.message.setText(marked + left_out * bool(marks.left_out))
        self.save.setEnabled(bool(marks.rows))
        numbers = [str(number) for number in range(1, len(marks.titles) + 1)]
        students = [
            [
                row.student,
                f"{row.total:.3g}",
                *("–" if s is None else f"{s:.2g}" for s in row.scores),
            ]
            for row in marks.rows
        ]
        self._add_tab("Students", ["Student", f"Out of {len(numbers)}", *numbers], students)
        hard = [[title, f"{mean:.0%}"] for title, mean in marks.hardest_first]
        self._add_tab("Hardest exercises", ["Exercise", "Mean score"], hard)
        if marks.left_out:
            self._add_tab(f"Not marked ({len(marks.left_out):,})", ["File", "Why"], marks.left_out)

    def _add_tab(self, title: str, heads: list[str], rows: Sequence[Sequence[str]]) -> None:
        self.tabs.addTab(text_table(heads, rows, title, self), title)

    def _save(self) -> None:
        assert self.marks
        if path := self._document.ask_where("Save the marks", "marks.csv", "CSV (*.csv)"):
            try:
                read = [file for file in files_in(self._folder) if file.suffix.lower() != ".csv"]
                check_output(path, [self._assignment, *read])
                self.marks.save(path)
            except ScenarioError as error:
                self.message.setText(str(error))
            else:
                self.message.setText(f"The marks are saved in {path}.")
