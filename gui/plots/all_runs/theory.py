"""Bounds drawn beside the regret. One that is off the top says so."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from regretlab.gui.plots.canvas.paper import Paper
from regretlab.gui.style import theme
from regretlab.gui.style.plain_text import tooltip
from regretlab.gui.widgets.items import LEFT
from regretlab.models.core.arrays import Floats
from regretlab.models.engine.bounds import Bound, bounds_of
from regretlab.models.live.outline import Outline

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
        self.bounds: list[tuple[Bound, int | None]] = []
        self.lines: list[TheoryLine] = []
        #: Bounds are often so loose that they would flatten the curves, so only a lesson asks.
        self.sets_range = False
        self.hide()
        theme.follow(self, self._fit)

    def _fit(self) -> None:
        self.setFixedHeight(theme.lines(ceil(len(self.lines) / self._columns)) + 2)

    @property
    def _columns(self) -> int:
        return 2 if self.width() > theme.digits(56) else 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def adopt(self, outline: Outline) -> None:
        inks = {outline.scenario.policies[at].label: outline.colours[at] for at in outline.shown}
        self.bounds = [
            (bound, inks.get(bound.policy or ""))
            for bound in bounds_of(outline.scenario)
            if bound.until > 1 and (bound.policy is None or bound.policy in inks)
        ]
        self.setToolTip(tooltip("\n\n".join(f"{b.name}: {b.about}" for b, _ in self.bounds)))

    def ends(self, last_round: int) -> list[float]:
        """The values that the axis must reach."""
        bounds = [bound for bound, _ in self.bounds if self.sets_range]
        return [float(b.at(np.array([min(b.until, last_round)], float))[0]) for b in bounds]

    def lay_out(
        self, wanted: bool, along: Callable[[Floats], Floats], last_round: int, top: float
    ) -> None:
        before, self.lines = [line.name for line in self.lines], []
        for index, (bound, colour) in enumerate(self.bounds if wanted else []):
            rounds = np.geomspace(1, min(bound.until, last_round), 120)
            values = bound.at(rounds)
            pen = QPen(theme.INK if colour is None else theme.policy_ink(colour), 1)
            pen.setDashPattern(_DASHES[index % len(_DASHES)])
            off_the_top = f" ↑ {values[-1]:,.0f}" if values[-1] > top else ""
            self.lines.append(TheoryLine(bound.name + off_the_top, pen, along(rounds), values))
        if [line.name for line in self.lines] != before:
            self._fit()
            self.setVisible(bool(self.lines))
            self.update()

    def draw_lines(self, paper: Paper) -> None:
        for line in self.lines:
            heights = np.maximum(paper.y(line.values), -10 * paper.height)
            paper.trace(paper.x(line.xs), heights, line.pen)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        painter.setFont(theme.font())
        metrics, columns, px = painter.fontMetrics(), self._columns, theme.scaled
        for index, line in enumerate(self.lines):
            x = 8 + index % columns * (self.width() // columns)
            y = index // columns * metrics.height()
            pen = QPen(line.pen)
            pen.setWidth(px(1))
            painter.setPen(pen)
            painter.drawLine(x, y + metrics.height() // 2, x + px(20), y + metrics.height() // 2)
            room = self.width() if index == len(self.lines) - 1 else x + self.width() // columns
            area = QRect(x + px(25), y, room - x - px(28), metrics.height())
            name = metrics.elidedText(line.name, Qt.TextElideMode.ElideMiddle, area.width())
            painter.drawText(area, LEFT, name)
