"""A card in the setup panel."""

from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QVBoxLayout, QWidget

from regretlab.gui.widgets.labels import label


class Section(QFrame):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.setObjectName("card")
        self._header = QHBoxLayout()
        self._header.setSpacing(2)
        self._body = QVBoxLayout(self)
        self._body.setContentsMargins(9, 5, 9, 8)
        self._body.setSpacing(4)
        if title:
            self._header.addWidget(label(f"{title} ", "heading"))
            self._header.addStretch()
            self._body.addLayout(self._header)

    def add_to_header(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self._header.addWidget(widget, int(isinstance(widget, QComboBox)))

    def add_to_body(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self._body.addWidget(widget)
