"""A widget that shows one formula, as large as its width allows."""

from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from regretlab.gui import theme
from regretlab.gui.typesetting import Box, typeset

_GAP = 26


class Formula(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tex = ""
        self._parts: list[Box] = []
        self._font = QFont(["Cambria", "STIX Two Text", "DejaVu Serif"])
        self._font.setStyleHint(QFont.StyleHint.Serif)
        self._font.setPointSizeF(self.font().pointSizeF() * 1.2)
        self.setFixedHeight(round(3.5 * self.fontMetrics().height()))

    def show_tex(self, tex: str) -> None:
        if tex != self.tex:
            self.tex, self._parts = tex, typeset(tex, self._font)
            self.setAccessibleName(tex)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._parts:
            return
        width = sum(part.width + _GAP for part in self._parts) - _GAP
        up, down = max(p.up for p in self._parts), max(p.down for p in self._parts)
        scale = min(1, self.width() / (width + 4), self.height() / (up + down + 4))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.INK, 1.1))
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(scale, scale)
            x = -width / 2
            for part in self._parts:
                part.draw(painter, x, (up - down) / 2)
                x += part.width + _GAP
