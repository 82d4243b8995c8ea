"""A form generated from the titled fields of any settings."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from regretlab.gui.setup.typed import read_number, write_number
from regretlab.gui.widgets import Choice, label, tooltip
from regretlab.models.settings import Settings

#: Takes the field's name and a function that reads its new value, and says if it was accepted.
Commit = Callable[[str, Callable[[], Any]], bool]


class SettingsForm(QWidget):
    """Titles stand left of their fields, or with `across`, above fields that share one row."""

    def __init__(self, commit: Commit, across: bool = False) -> None:
        super().__init__()
        self._across = across
        self._commit = commit
        self._settings: Settings | None = None
        self._shown: dict[str, FieldInfo] = {}
        self.editors: dict[str, QWidget] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        if not across:
            self._grid.setColumnStretch(0, 1)

    def show_settings(self, settings: Settings, skip: Collection[str] = ()) -> None:
        fields = {
            name: field
            for name, field in type(settings).model_fields.items()
            if field.title and name not in skip and getattr(settings, name) is not None
        }
        self._settings = settings
        if fields != self._shown:
            self._build(fields)
        self._fill()
        self.setVisible(bool(fields))

    def _build(self, fields: dict[str, FieldInfo]) -> None:
        self._shown, self.editors = fields, {}
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.blockSignals(True)
                widget.hide()
                widget.deleteLater()
        for place, (name, field) in enumerate(fields.items()):
            title = label(field.title or name)
            editor = self.editors[name] = self._editor_for(name, field)
            editor.setAccessibleName(title.text())
            if not self._across:
                editor.setFixedWidth(13 * self.fontMetrics().horizontalAdvance("0"))
            for side, part in enumerate((title, editor)):
                part.setToolTip(tooltip(field.description or ""))
                row, column = (side, place) if self._across else (place, side)
                self._grid.addWidget(part, row, column)

    def _editor_for(self, name: str, field: FieldInfo) -> QWidget:
        if field.annotation is bool:
            box = QCheckBox()
            box.clicked.connect(lambda: self._submit(name, box.isChecked))
            return box
        if get_origin(field.annotation) is Literal:
            choice = Choice()
            for option in get_args(field.annotation):
                choice.addItem(option.replace("-", " ").capitalize(), option)
            choice.activated.connect(lambda: self._submit(name, choice.currentData))
            return choice
        line = QLineEdit()
        line.setAlignment(Qt.AlignmentFlag.AlignRight)
        line.editingFinished.connect(partial(self._finish_line, name, line, field))
        return line

    def _finish_line(self, name: str, line: QLineEdit, field: FieldInfo) -> None:
        if line.isModified():
            line.setModified(False)
            text, whole = line.text(), _is_whole(field.annotation)
            self._submit(name, lambda: read_number(text, whole))
        line.clearFocus()  # so that Space and the arrows play again

    def _submit(self, name: str, read: Callable[[], Any]) -> None:
        self._commit(name, read)
        self._fill()

    def _fill(self) -> None:
        for name, editor in self.editors.items():
            value = getattr(self._settings, name)
            if isinstance(editor, QCheckBox):
                editor.setChecked(value)
            elif isinstance(editor, QComboBox):
                editor.setCurrentIndex(editor.findData(value))
            elif isinstance(editor, QLineEdit) and not editor.isModified():
                editor.setText(write_number(value))


def _is_whole(annotation: object) -> bool:
    return annotation is int or any(map(_is_whole, get_args(annotation)))
