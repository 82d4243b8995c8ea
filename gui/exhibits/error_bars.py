"""The latest samples' error bars, and a count of those that cover the mean."""

from regretlab.gui import theme
from regretlab.gui.exhibits.base import ExhibitPlot
from regretlab.gui.plots.scales import ticks
from regretlab.gui.plots.sheet import Sheet
from regretlab.models.exhibits.error_bars import ErrorBars

_SHOWN = 60


class ErrorBarsPlot(ExhibitPlot[ErrorBars]):
    def gather(self) -> None:
        bars, estimates = self.exhibit, self.exhibit.estimates()
        covered = int(bars.covers(estimates).sum())
        self.caption = (
            f"±{bars.radius:.3f}: {covered:,} of {bars.count:,} bars cover the mean "
            f"({covered / bars.count:.1%})"
        )
        self.estimates = estimates[-_SHOWN:]
        self.set_axis("left", -0.02, 1.02, ticks(0, 1, self.room_for_ticks("left")), "average")
        title = f"the latest {_SHOWN} samples" if bars.count > _SHOWN else "samples"
        self.set_axis("bottom", -1, _SHOWN, [], title)

    def draw(self, sheet: Sheet) -> None:
        bars = self.exhibit
        self.draw_grid(sheet, "left")
        for place, (estimate, covers) in enumerate(
            zip(self.estimates.tolist(), bars.covers(self.estimates), strict=True)
        ):
            colour = theme.faded(theme.policy_colour(2), 0.7) if covers else theme.policy_colour(4)
            x, low, high = sheet.x(float(place)), estimate - bars.radius, estimate + bars.radius
            sheet.line(x, sheet.y(high), x, sheet.y(low), colour, 2 if covers else 4)
            sheet.dot(x, sheet.y(estimate), 2.5 if covers else 4, theme.faded(colour, 1))
        sheet.line(0, sheet.y(bars.mean), sheet.width, sheet.y(bars.mean), theme.INK, 2)
        y = sheet.line_height / 2
        sheet.line(8, y, 26, y, theme.INK, 2)
        sheet.text(32, y, "true mean", theme.MUTED)
        x = 50 + sheet.text_width("true mean")
        sheet.line(x, y - 6, x, y + 6, theme.policy_colour(4), 4)
        sheet.text(x + 8, y, "misses it", theme.MUTED)
