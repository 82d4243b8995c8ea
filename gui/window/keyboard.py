"""Space and the arrows play the simulation, unless Tab has led to a control that uses them."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

_Key = Qt.Key
_ENTERS = (_Key.Key_Return, _Key.Key_Enter)
_MOVES = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)


class TabbedKeys(QObject):
    def lend_to(self, widget: QWidget | None) -> None:
        """Until it loses the focus."""
        if widget:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            watched.removeEventFilter(self)
        elif isinstance(event, QKeyEvent):
            button = watched if isinstance(watched, QAbstractButton) else None
            wanted = event.key() == _Key.Key_Space or (not button and event.key() in _MOVES)
            if event.type() == QEvent.Type.ShortcutOverride and wanted:
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and button and event.key() in _ENTERS:
                button.click()
                return True
        return False
