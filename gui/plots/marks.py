"""The changes to the world, marked on a time axis."""

from regretlab.gui import theme
from regretlab.gui.plots.sheet import Sheet
from regretlab.models.scenario import Scenario


def change_marks(scenario: Scenario) -> list[tuple[int, str]]:
    """The last change of each round that has any, in order."""
    return sorted({change.after: change.summary for change in scenario.changes}.items())


def draw_marks(sheet: Sheet, marks: list[tuple[float, str]], named: bool = True) -> None:
    """A name is left out where the next mark leaves it no room."""
    xs = [sheet.x(place) for place, _ in marks]
    for x, limit, (_, text) in zip(xs, [*xs[1:], sheet.width], marks, strict=False):
        sheet.line(x, 0, x, sheet.height, theme.MUTED)
        if named and limit - x > 2.5 * sheet.line_height:
            sheet.text(x + 5, sheet.line_height / 2, text, theme.MUTED, room=limit - x - 8)
