"""Bounds drawn beside the regret. They never set the range: one that is off the top says so."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from regretlab.gui import theme
from regretlab.gui.plots.sheet import Sheet
from regretlab.gui.widgets import LEFT, tooltip
from regretlab.models.arrays import Floats
from regretlab.models.bounds import Bound, bounds_of
from regretlab.models.live.session import Session

_DASHES = [[8.0, 4.0], [2.0, 3.0], [8.0, 3.0, 2.0, 3.0]]


@dataclass(frozen=True)
class TheoryLine:
    name: str
    pen: QPen
    xs: Floats
    values: Floats


class TheoryKey(QWidget):
    """The key sits under the plot, where no curve can run through it."""

    def __init__(self) -> None:
        super().__init__()
        self.bounds: list[tuple[Bound, QColor]] = []
        self.lines: list[TheoryLine] = []
        self.hide()

    def adopt(self, session: Session) -> None:
        inks = {lane.settings.label: theme.policy_ink(lane.colour) for lane in session.shown}
        self.bounds = [
            (bound, inks.get(bound.policy or "", theme.INK))
            for bound in bounds_of(session.scenario)
            if bound.until > 1 and (bound.policy is None or bound.policy in inks)
        ]
        self.setToolTip(tooltip("\n\n".join(f"{b.name}: {b.about}" for b, _ in self.bounds)))

    def lay_out(
        self, wanted: bool, along: Callable[[Floats], Floats], last_round: int, top: float
    ) -> None:
        before, self.lines = [line.name for line in self.lines], []
        for index, (bound, colour) in enumerate(self.bounds if wanted else []):
            rounds = np.geomspace(1, min(bound.until, last_round), 120)
            values = bound.at(rounds)
            pen = QPen(colour, 1)
            pen.setDashPattern(_DASHES[index % len(_DASHES)])
            off_the_top = f" ↑ {values[-1]:,.0f}" if values[-1] > top else ""
            self.lines.append(TheoryLine(bound.name + off_the_top, pen, along(rounds), values))
        if [line.name for line in self.lines] != before:
            self.setFixedHeight(ceil(len(self.lines) / 2) * self.fontMetrics().height() + 2)
            self.setVisible(bool(self.lines))
            self.update()

    def draw_lines(self, sheet: Sheet) -> None:
        for line in self.lines:
            heights = np.maximum(sheet.y(line.values), -10 * sheet.height)
            sheet.trace(sheet.x(line.xs), heights, line.pen)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        metrics, half = self.fontMetrics(), self.width() // 2
        painter.setFont(self.font())
        for index, line in enumerate(self.lines):
            x, y = 8 + index % 2 * half, index // 2 * metrics.height()
            painter.setPen(line.pen)
            painter.drawLine(x, y + metrics.height() // 2, x + 20, y + metrics.height() // 2)
            room = self.width() if index == len(self.lines) - 1 else x + half
            area = QRect(x + 25, y, room - x - 28, metrics.height())
            name = metrics.elidedText(line.name, Qt.TextElideMode.ElideMiddle, area.width())
            painter.setPen(line.pen.color())
            painter.drawText(area, LEFT, name)
