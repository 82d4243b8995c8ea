"""Curves that come as a `Chart`: finished ones, and those of blends."""

import numpy as np
from PySide6.QtGui import QPen

from regretlab.gui.plots.canvas.marks import draw_marks
from regretlab.gui.plots.canvas.paper import Paper
from regretlab.gui.plots.canvas.plot import Plot
from regretlab.gui.style import theme
from regretlab.models.charts.chart import Axis, Chart
from regretlab.models.charts.scales import spread_apart
from regretlab.models.live.blend_charts import BLEND_CHARTS


class BandsPlot(Plot):
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._take(chart)

    def _take(self, chart: Chart) -> None:
        self._chart, self.caption = chart, chart.caption
        self._extent, self.bands = chart.extent(), chart.placed()

    def chart(self) -> Chart:
        return self._chart

    def gather(self) -> None:
        (left, right), (low, high), chart = *self._extent, self._chart
        widest = max((self.bold_letters.width(band.label) for band in self.bands), default=0)
        for_labels = min((widest + theme.scaled(16)) / max(self.box.width(), 1), 0.45)
        most = max(int(self.room_for_ticks("bottom") * (1 - for_labels)) + 1, 2)
        end = left + (right - left) / (1 - for_labels)
        self.set_axis("bottom", left, end, chart.x.ticks(left, right, most), chart.x.label)
        marks = chart.y.ticks(low, high, self.room_for_ticks("left"))
        self.set_axis("left", low, high, marks, chart.y.label)

    def draw(self, paper: Paper) -> None:
        chart, (left, right) = self._chart, self._extent[0]
        self.draw_grid(paper, "left", paper.x(right))
        for band in self.bands:
            if band.colour is not None:
                colour = theme.faded(theme.policy_colour(band.colour), 0.14)
                paper.fill(paper.x(band.xs), paper.y(band.high), paper.y(band.low), colour)
        for band in chart.bands if chart.has_dots else ():  # A line that is cut off ends in no dot.
            xs, ys = chart.x.place(band.xs), chart.y.place(band.mean)
            shown, ink = (xs >= left) & (xs <= right), theme.policy_colour(band.colour or 0)
            paper.dots(paper.x(xs[shown]), paper.y(ys[shown]), 3.5, ink)
        marks = [(chart.x.place(np.array(x)).item(), text) for x, text in chart.marks]
        draw_marks(paper, [(x, text) for x, text in marks if left < x < right])
        gap = paper.line_height
        ends = [min(max(paper.y(band.mean.item(-1)), 0), paper.height) for band in self.bands]
        heights = spread_apart(ends, gap, gap / 2, paper.height - gap / 2)
        for band, y in zip(self.bands, heights, strict=True):
            xs, ys = paper.x(band.xs), paper.y(band.mean)
            pen, ink = QPen(theme.MUTED, 1), theme.MUTED
            if band.colour is not None:
                pen, ink = theme.policy_pen(band.colour, 2.2), theme.policy_ink(band.colour)
                if not chart.has_dots:
                    paper.dots(xs[-1:], ys[-1:], 3, theme.policy_colour(band.colour))
            paper.trace(xs, ys, pen)
            is_bold, start = band.colour is not None, xs[-1] + 8
            is_inside = (ys >= 0) & (ys <= paper.height)
            if not is_inside[-1] and is_inside.any():  # Its label stands where it leaves the plot.
                start = xs[np.flatnonzero(is_inside)[-1]] + 8
            elif abs(y - ys[-1]) > 3:
                paper.slant(xs[-1], ys[-1], start - 1, y, ink)
            paper.text(start, y, band.label, ink, bold=is_bold, room=paper.width - start)

    def readout(self, x: float, y: float) -> str:
        lines, axis = [], self._chart.x
        for label, _, xs, *values in (band for band in self._chart.bands if len(band.xs)):
            point = np.abs(axis.place(xs) - x).argmin()
            mean, low, high = (f"{each[point]:.4g}" for each in values)
            where = axis.names[int(xs[point])] if axis.names else f"{xs[point]:,.10g}"
            where = axis.dates[max(int(xs[point]), 1) - 1] if axis.dates else where
            lines.append(f"{label} at {where}: {mean}" + f" ({low} to {high})" * (low != high))
        return "\n".join(lines)


class BlendPlot(BandsPlot):
    """It makes its chart afresh from each frame."""

    def __init__(self) -> None:
        super().__init__(Chart("", Axis("", limits=(0, 1)), Axis("", limits=(0, 1)), ()))

    def chart(self) -> Chart:
        return BLEND_CHARTS[self.key](self.frame)

    def gather(self) -> None:
        self._take(self.chart())
        super().gather()
