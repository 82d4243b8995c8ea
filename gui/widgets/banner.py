"""A message that floats over the plots, so that nothing is blocked and nothing moves."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from regretlab.gui.style import theme
from regretlab.gui.widgets.buttons import icon_button
from regretlab.gui.widgets.labels import label

_NOTICE_MS = 7_000


class Banner(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._gathered: list[str] | None = None
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = icon_button("close", "Dismiss (Esc)")
        close.setIcon(theme.icon("close", theme.PAPER))
        close.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 8, 8, 8)
        layout.addWidget(self.message, 1)
        layout.addWidget(close)
        self._expiry = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._expiry.timeout.connect(self.hide)
        over.installEventFilter(self)
        self._colour = theme.ACCENT
        theme.follow(self, self._restyle)
        self.hide()

    def complain(self, text: str) -> None:
        """Show an error, which stays until it is dismissed or the next edit succeeds."""
        if self._gathered is not None:
            self._gathered.append(text)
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
        self._gathered = []
        try:
            yield
        finally:
            texts, self._gathered = self._gathered, None
            if texts:
                self.complain("\n".join(texts))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _show(self, text: str, colour: QColor) -> None:
        self._colour = colour
        self.message.setText(text)
        self.show()
        self._restyle()
        self.raise_()

    def _restyle(self) -> None:
        colours = f"background: {self._colour.name()}; color: {theme.PAPER.name()}"
        self.setStyleSheet(f"* {{ {colours}; border-radius: 6px }}")
        self._place()

    def _place(self) -> None:
        width = min(self._over.width() - 40, theme.scaled(680))
        left, top = (self._over.width() - width) // 2, theme.scaled(44)
        self.setGeometry(left, top, width, self.heightForWidth(width))
