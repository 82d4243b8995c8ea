"""Short names for what Qt's item models and painters ask for."""

from typing import TypeAlias

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

Index: TypeAlias = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Role:
    """Qt's item roles as plain numbers. A view asks for seven of them for each cell in a frame."""

    DISPLAY: int = Qt.ItemDataRole.DisplayRole.value
    EDIT: int = Qt.ItemDataRole.EditRole.value
    TOOLTIP: int = Qt.ItemDataRole.ToolTipRole.value
    ALIGNMENT: int = Qt.ItemDataRole.TextAlignmentRole.value
    BACKGROUND: int = Qt.ItemDataRole.BackgroundRole.value
    DECORATION: int = Qt.ItemDataRole.DecorationRole.value
    CHECK: int = Qt.ItemDataRole.CheckStateRole.value
    FONT: int = Qt.ItemDataRole.FontRole.value
