"""A message below the plots, which blocks nothing and covers nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHBoxLayout

from regretlab.gui.style import theme
from regretlab.gui.widgets.buttons import icon_button
from regretlab.gui.widgets.labels import label

_NOTICE_MS = 7_000


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._gathered: list[str] | None = None
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = icon_button("close", "Dismiss (Esc)")
        close.setIcon(theme.icon("close", theme.PAPER))
        close.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 3, 6, 3)
        layout.addWidget(self.message, 1)
        layout.addWidget(close)
        self._expiry = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._expiry.timeout.connect(self.hide)
        self._colour = theme.ACCENT
        theme.follow(self, self._restyle)
        self.hide()

    def complain(self, text: str) -> None:
        """Show an error, which stays until it is dismissed or the next edit succeeds."""
        if self._gathered is not None:
            self._gathered.append(text)
            self._colour = theme.ALARM
            return
        self._expiry.stop()
        self._show(text, theme.ALARM)

    def notify(self, text: str = "") -> None:
        """Show a passing notice, or with no text, clear the banner."""
        if text and self._gathered is not None:
            self._gathered.append(text)
        elif text:
            self._expiry.start()
            self._show(text, theme.ACCENT)
        else:
            self.hide()

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """At launch no message replaces another. They all show at the end, and stay."""
        self._gathered, self._colour = [], theme.ACCENT
        try:
            yield
        finally:
            texts, self._gathered = self._gathered, None
            if texts:
                self._expiry.stop()
                self._show("\n".join(texts), self._colour)

    def _show(self, text: str, colour: QColor) -> None:
        self._colour = colour
        self.message.setText(text)
        self.show()
        self._restyle()

    def _restyle(self) -> None:
        colours = f"background: {self._colour.name()}; color: {theme.PAPER.name()}"
        self.setStyleSheet(f"* {{ {colours}; border-radius: 6px }}")
