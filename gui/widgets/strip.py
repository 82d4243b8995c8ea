"""An offer across the top of the window, which blocks nothing."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout

from regretlab.gui.widgets.buttons import icon_button, text_button
from regretlab.gui.widgets.labels import ElidedLabel


class Strip(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._accept: Callable[[], object] = self.hide
        self._decline: Callable[[], object] = self.hide
        self.message = ElidedLabel()
        self.button = text_button("", lambda: self._accept(), primary=True)
        self.dismiss = icon_button("close", "Dismiss")
        self.dismiss.clicked.connect(self._dismiss)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 3, 6, 3)
        row.addWidget(self.message, 1)
        row.addWidget(self.button)
        row.addWidget(self.dismiss)
        self.hide()

    def offer(
        self,
        text: str,
        button: str,
        accept: Callable[[], object],
        decline: Callable[[], object] = lambda: None,
    ) -> None:
        self._accept, self._decline = accept, decline
        self.message.setText(text)
        self.button.setText(button)
        self.show()

    def _dismiss(self) -> None:
        self.hide()
        self._decline()
