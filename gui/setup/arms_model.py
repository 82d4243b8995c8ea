"""The arms of the world in force, as an editable table."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from regretlab.gui.setup.columns import columns_of, is_editable, with_cell
from regretlab.gui.state.editor import Editor
from regretlab.gui.style.plain_text import tooltip
from regretlab.gui.widgets.items import LEFT, RIGHT, Index, Role
from regretlab.models.environments.columns import WorldColumn

_CHOICES = int(Qt.ItemDataRole.UserRole)


class ArmsModel(QAbstractTableModel):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._arms = 0
        self._columns: list[WorldColumn] = []

    def reload(self) -> None:
        scenario = self._editor.controller.scenario
        columns = columns_of(scenario, self._editor.round)
        arms = len(columns[0].cells) if columns else 0
        reshaped = (arms, [c.title for c in columns]) != (
            self._arms,
            [c.title for c in self._columns],
        )
        if reshaped:
            self.beginResetModel()
        self._arms, self._columns = arms, columns
        if reshaped:
            self.endResetModel()
        elif arms:
            self.dataChanged.emit(self.index(0, 0), self.index(arms - 1, len(columns) - 1))

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else self._arms

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or not 0 <= section < len(self._columns):
            return None
        column = self._columns[section]
        return {Role.DISPLAY: column.title, Role.ALIGNMENT: RIGHT if column.numeric else LEFT}.get(
            role
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        editable = index.isValid() and is_editable(self._columns[index.column()])
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def data(self, index: Index, role: int = 0) -> Any:
        column = self._columns[index.column()]
        if role in (Role.DISPLAY, Role.EDIT):
            return column.cells[index.row()]
        if role == Role.TOOLTIP:
            hint = "\nDouble-click to edit" if is_editable(column) else ""
            return tooltip(column.cells[index.row()] + hint)
        return {Role.ALIGNMENT: RIGHT if column.numeric else LEFT, _CHOICES: column.choices}.get(
            role
        )

    def setData(self, index: Index, value: Any, role: int = Role.EDIT) -> bool:
        arm, text = index.row(), str(value)
        if role != Role.EDIT or text == self.data(index, role):
            return False
        # Play may have gone on while the cell was open, so the edit starts from the present.
        round = self._editor.round
        columns = columns_of(self._editor.controller.scenario, round)
        if len(columns) != len(self._columns) or not is_editable(column := columns[index.column()]):
            return False
        return self._editor.apply(
            f"edit “{column.title}”", lambda scenario: with_cell(scenario, round, column, arm, text)
        )


class ChoiceDelegate(QStyledItemDelegate):
    """Edits a cell with a drop-down list where the model offers choices."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not (choices := index.data(_CHOICES)):
            return super().createEditor(parent, option, index)
        box = QComboBox(parent)
        box.addItems(choices)
        box.activated.connect(lambda: self.commitData.emit(box))
        box.activated.connect(lambda: self.closeEditor.emit(box))
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentText())
        else:
            super().setModelData(editor, model, index)
