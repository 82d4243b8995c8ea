"""The large words above a step's plots: its title, and then its point."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from regretlab.gui.lessons.guide import Guide
from regretlab.gui.style import theme
from regretlab.gui.widgets.items import LEFT


class Headline(QWidget):
    """Of fixed height, so that the point moves no plot when it appears."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self._guide = guide
        self.text = ""
        self._is_point = False
        theme.follow(self, lambda: self.setFixedHeight(theme.lines(3.3)))
        guide.turned.connect(self._follow)
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        flags, margin = LEFT | Qt.TextFlag.TextWordWrap, theme.scaled(10)
        area = self.rect().adjusted(margin, 0, -margin, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_point:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.ACCENT)
                painter.drawRoundedRect(self.rect(), 6, 6)
            for times in (1.9, 1.7, 1.5, 1.4, 1.3, 1.2, 1.1, 1, 0.9):
                painter.setFont(theme.font(times, bold=True))
                needed = painter.fontMetrics().boundingRect(
                    area.adjusted(0, 0, 0, 999), flags, self.text
                )
                if needed.height() <= area.height() - 6:
                    break
            painter.setPen(theme.PAPER if self._is_point else theme.INK)
            painter.drawText(area, flags, self.text)

    def _follow(self) -> None:
        step = self._guide.step
        self.setVisible(step is not None)
        if step:
            self._is_point = self._guide.told and bool(step.point)
            self.text = step.point if self._is_point else step.title
            self.setAccessibleName(self.text)
            self.update()
