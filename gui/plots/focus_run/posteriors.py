"""Each arm's Beta posterior as a ridge, with this round's draw."""

from PySide6.QtGui import QPen

from regretlab.gui.plots.canvas.paper import Paper
from regretlab.gui.plots.canvas.rows import ArmRows
from regretlab.gui.plots.canvas.scales import ticks
from regretlab.gui.style import theme
from regretlab.models.core.arrays import Floats
from regretlab.models.core.explanation import Posteriors
from regretlab.models.maths.densities import beta_outlines

_BASE = 0.86


class PosteriorsPlot(ArmRows):
    footroom = 0.4  # for the last row's draw
    posteriors: Posteriors | None = None
    #: Shape [rows, points].
    xs: Floats
    heights: Floats
    _right_end = 1.0

    def gather(self) -> None:
        lane = self.frame.offering("posteriors")
        self.posteriors = lane.run.why.posteriors
        assert self.posteriors
        self.lay_out(lane, headroom=1.2)
        if self.truth is not None:  # A Beta belief lives on a scale from 0 to 1.
            self.truth = self.frame.scenario.task.rewards.share(self.truth)
        self.xs, self.heights = beta_outlines(
            self.posteriors.a[self.arms], self.posteriors.b[self.arms]
        )
        # Rare rewards crowd against zero, so the axis closes in once the ridges and means allow it.
        reach = self.xs[self.heights > 0.05].max(
            initial=0 if self.truth is None else self.truth.max()
        )
        fitting = next(end for end in (0.1, 0.25, 0.5, 1.0) if reach <= end)
        if fitting > self._right_end or reach < 0.8 * fitting or not self.frame.playing:
            self._right_end = fitting
        marks = ticks(0, self._right_end, self.room_for_ticks("bottom"))
        self.set_axis("bottom", -0.02 * self._right_end, 1.02 * self._right_end, marks)

    def draw(self, paper: Paper) -> None:
        if self.posteriors is None:
            return
        self.highlight_chosen(paper)
        outline = QPen(self.colour.darker(120), 1)
        for row, arm in enumerate(self.arms):
            base, chosen = paper.y(row + _BASE), arm == self.chosen
            xs, ys = paper.x(self.xs[row]), paper.y(row + _BASE - 0.8 * self.heights[row])
            paper.line(paper.x(0.0), base, paper.x(self._right_end), base, theme.RULE)
            paper.fill(xs, ys, base, theme.faded(self.colour, 0.55 if chosen else 0.3))
            paper.trace(xs, ys, outline)
        self.mark_truth(paper, 0.6)
        if self.chosen is not None and self.posteriors.draws is not None:
            for row, arm in enumerate(self.arms):
                x = paper.x(min(float(self.posteriors.draws[arm]), 1.02 * self._right_end))
                radius = 7 if arm == self.chosen else 5
                paper.dot(x, paper.y(row + _BASE), radius, self.colour.darker(120), theme.PAPER)
        self.draw_key(paper, "" if self.posteriors.draws is None else "this round’s draw")

    def readout(self, x: float, y: float) -> str:
        assert self.posteriors
        arm, draws = self.arm_at(y), self.posteriors.draws
        a, b = self.posteriors.a[arm], self.posteriors.b[arm]
        drew = f"\nDrew {draws[arm]:.3f}" if draws is not None and self.chosen is not None else ""
        return (
            f"{self.names[arm]}: Beta({a:.10g}, {b:.10g}), mean {a / (a + b):.3f}\n"
            f"The first number counts ones, the second zeros{drew}{self.truth_of(arm)}"
        )
