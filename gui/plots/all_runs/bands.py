"""Finished curves with their intervals, which no longer follow the simulation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regretlab.gui.plots.canvas.paper import Paper
from regretlab.gui.plots.canvas.plot import Plot
from regretlab.gui.plots.canvas.scales import Ticks, spread_apart, ticks
from regretlab.gui.style import theme
from regretlab.models.core.arrays import Floats


class Band(NamedTuple):
    label: str
    colour: int
    xs: Floats
    mean: Floats
    low: Floats
    high: Floats


class BandsPlot(Plot):
    def __init__(self, bands: Sequence[Band], across: str, up: str) -> None:
        super().__init__()
        self.bands = bands
        self._titles = across, up

    def across(self, most: int) -> tuple[float, float, Ticks]:
        """The ends of the bottom axis, and up to about `most` ticks."""
        end = max(1.0, *(band.xs[-1] for band in self.bands))
        return 0, end, ticks(0, end, most, 1)

    def name_of(self, x: float) -> str:
        return f"{x:,.10g}"

    def gather(self) -> None:
        # The first few points may be far less certain than the rest, and would flatten them.
        low = min(
            min(band.low[len(band.low) // 10 :].min(), band.mean.min()) for band in self.bands
        )
        high = max(
            max(band.high[len(band.low) // 10 :].max(), band.mean.max()) for band in self.bands
        )
        pad = 0.04 * (high - low) or 0.5
        widest = max(self.bold_letters.width(band.label) for band in self.bands)
        for_labels = min((widest + theme.scaled(16)) / max(self.box.width(), 1), 0.36)
        left, right, marks = self.across(
            max(int(self.room_for_ticks("bottom") * (1 - for_labels)), 2)
        )
        self.set_axis(
            "bottom", left, left + (right - left) / (1 - for_labels), marks, self._titles[0]
        )
        marks = ticks(low - pad, high + pad, self.room_for_ticks("left"))
        self.set_axis("left", low - pad, high + pad, marks, self._titles[1])

    def draw(self, paper: Paper) -> None:
        self.draw_grid(paper, "left")
        for band in self.bands:
            colour = theme.faded(theme.policy_colour(band.colour), 0.14)
            paper.fill(paper.x(band.xs), paper.y(band.high), paper.y(band.low), colour)
        gap = paper.line_height
        ends = [paper.y(float(band.mean[-1])) for band in self.bands]
        for band, y in zip(
            self.bands, spread_apart(ends, gap, gap / 2, paper.height - gap / 2), strict=True
        ):
            xs, ys = paper.x(band.xs), paper.y(band.mean)
            paper.trace(xs, ys, theme.policy_pen(band.colour, 2.5))
            paper.dot(xs[-1], ys[-1], 3, theme.policy_colour(band.colour))
            ink = theme.policy_ink(band.colour)
            paper.text(xs[-1] + 8, y, band.label, ink, bold=True, room=paper.width - xs[-1] - 8)

    def readout(self, x: float, y: float) -> str:
        lines = []
        for label, _, xs, *values in self.bands:
            point = np.abs(xs - x).argmin()
            mean, low, high = (f"{each[point]:.4g}" for each in values)
            lines.append(f"{label} at {self.name_of(xs[point])}: {mean} ({low} to {high})")
        return "\n".join(lines)
