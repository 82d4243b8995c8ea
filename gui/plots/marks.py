"""The changes to the world, marked on a time axis."""

from regretlab.gui import theme
from regretlab.gui.plots.sheet import Sheet
from regretlab.models.scenario import Scenario

_LINES = 3


def change_marks(scenario: Scenario) -> list[tuple[int, str]]:
    """What changes after each round that has any change, in order."""
    summaries: dict[int, list[str]] = {}
    for change in scenario.changes:
        before = scenario.era_after(max(change.after - 1, 0)).world.settings
        edit = change.after and change.environment and change.summary == before.summary
        texts = summaries.setdefault(change.after, [])
        if (text := "Changed" if edit else change.summary) not in texts:
            texts.append(text)
    return sorted((after, ", ".join(texts)) for after, texts in summaries.items())


def changes_of(scenario: Scenario) -> str:
    """A few words for results that show no marks, or "" if the world never changes."""
    marks = [mark for mark in change_marks(scenario) if mark[0] < scenario.rounds]
    if len(marks) == 1:
        return f"“{marks[0][1]}” after round {marks[0][0]:,}"
    return f"{len(marks):,} changes to the world" if marks else ""


def draw_marks(sheet: Sheet, marks: list[tuple[float, str]], named: bool = True) -> list[float]:
    """A name takes the highest line that has room for it, and is left out if none has.

    Gives the right end of the names on each line.
    """
    ends = [-1.0] * _LINES
    for place, _ in marks:
        sheet.line(sheet.x(place), 0, sheet.x(place), sheet.height, theme.MUTED)
    for place, text in marks if named else []:
        x = sheet.x(place) + 5
        line = next((line for line, end in enumerate(ends) if end < x), None)
        if line is not None:
            ends[line], y = x + sheet.text_width(text) + 5, (line + 0.5) * sheet.line_height
            half = sheet.line_height / 2
            sheet.box(x - 2, y - half, ends[line] - 3, y + half, theme.faded(theme.PAPER, 0.8))
            sheet.text(x, y, text, theme.MUTED, room=sheet.width - x)
    return ends
