"""Small widgets that several panels share. Users' text stays plain text in all of them."""

from collections.abc import Callable
from html import escape
from typing import TypeAlias

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QCursor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLabel,
    QSizePolicy,
    QStyle,
    QStyleOptionToolButton,
    QTableView,
    QToolButton,
    QWidget,
)

from regretlab.gui import theme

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


def tooltip(text: str) -> str:
    """Markup that shows `text` as it is. Qt would take a bare `<b>` for a tag."""
    wrap = "pre" if max(map(len, text.splitlines()), default=0) < 70 else "pre-wrap"
    return f'<p style="white-space: {wrap}">{escape(text)}</p>' if text else ""


def no_mnemonic(text: str) -> str:
    """Text for a menu or a button, where a single & would underline the next letter."""
    return text.replace("&", "&&")


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """`style` is "heading", "note" or "alarm"."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    made.setWordWrap(wrap)
    return made


class ElidedLabel(QLabel):
    """One line that gives way with an ellipsis, and whose text can change without a new layout."""

    def __init__(self, style: str = "") -> None:
        super().__init__()
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip(tooltip(self._text) if shown != self._text else "")
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.AlignmentFlag.AlignVCenter, shown)


def fix_width(widget: QWidget, digits: float) -> None:
    widget.setSizePolicy(QSizePolicy.Policy.Fixed, widget.sizePolicy().verticalPolicy())
    theme.follow(widget, lambda: widget.setFixedWidth(theme.digits(digits)))


class _ToolButton(QToolButton):
    def initStyleOption(self, option: QStyleOptionToolButton) -> None:
        """Qt misses the pointer's leaving while a menu or a dialog is open."""
        super().initStyleOption(option)
        if not self.rect().contains(self.mapFromGlobal(QCursor.pos())):
            option.state &= ~QStyle.StateFlag.State_MouseOver


def tool_button() -> QToolButton:
    """One whose icon grows with the text, and which a click does not take the focus to."""
    button = _ToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    theme.follow(button, lambda: button.setIconSize(QSize(theme.scaled(17), theme.scaled(17))))
    return button


def text_button(text: str, run: Callable[[], object], primary: bool = False) -> QToolButton:
    button = tool_button()
    button.setText(text)
    button.setProperty("outlined", True)
    button.setObjectName("primary" if primary else "")
    button.clicked.connect(lambda: run())
    return button


def action_button(action: QAction, text: bool = True) -> QToolButton:
    button = tool_button()
    button.setDefaultAction(action)
    if text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def icon_button(icon: str, purpose: str) -> QToolButton:
    button = tool_button()
    button.setIcon(theme.icon(icon))
    button.setToolTip(purpose)
    button.setAccessibleName(purpose)
    return button


class Choice(QComboBox):
    """A drop-down list that lets the wheel scroll the panel, and never edit the scenario."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def showPopup(self) -> None:
        """The list is as wide as its longest entry, however narrow the box."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 40)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Table(QTableView):
    """A plain table, which asks for the height of its rows up to `most_rows`."""

    def __init__(self, model: QAbstractItemModel, name: str, most_rows: int = 7) -> None:
        super().__init__()
        self._most_rows = most_rows
        self.setModel(model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        theme.follow(self, self._space_rows)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)
        model.modelReset.connect(self.updateGeometry)

    def _space_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.lines(1) + 7)
        self.updateGeometry()

    def selectRow(self, row: int) -> None:
        self.doItemsLayout()  # or the scroll range would end before a new row
        super().selectRow(row)

    def fit_numbers(self, tight: bool) -> None:
        """With `tight`, the first column gets all the width that the others do not need."""
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        for column in range(1, header.count()):
            header.setSectionResizeMode(column, mode.ResizeToContents if tight else mode.Stretch)

    def sizeHint(self) -> QSize:
        rows = min(self.model().rowCount(), self._most_rows)
        header = self.horizontalHeader().sizeHint().height()
        return QSize(100, header + rows * self.verticalHeader().defaultSectionSize() + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 50)
