"""The changes to the world, marked on a time axis."""

import numpy as np

from regretlab.gui.plots.canvas.paper import Paper
from regretlab.gui.style import theme
from regretlab.models.scenarios.scenario import Scenario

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


def draw_marks(paper: Paper, marks: list[tuple[float, str]], named: bool = True) -> list[float]:
    """A name takes the highest line that has room for it, and is left out if none has.

    Gives the right end of the names on each line.
    """
    ends = [-1.0] * _LINES
    # Of marks that crowd together, one in every few pixels is enough.
    xs = paper.x(np.array([place for place, _ in marks], dtype=float))
    apart = np.unique(xs // 3, return_index=True)[1].tolist()
    for x in xs[apart].tolist():
        paper.line(x, 0, x, paper.height, theme.MUTED)
    for index in apart if named else []:
        x, text = xs.item(index) + 5, marks[index][1]
        line = next((line for line, end in enumerate(ends) if end < x), None)
        if line is not None:
            ends[line], y = x + paper.text_width(text) + 5, (line + 0.5) * paper.line_height
            half = paper.line_height / 2
            paper.box(x - 2, y - half, ends[line] - 3, y + half, theme.faded(theme.PAPER, 0.8))
            paper.text(x, y, text, theme.MUTED, room=paper.width - x)
    return ends
