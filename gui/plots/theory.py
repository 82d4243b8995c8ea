"""Bounds drawn beside the regret. They never set the range: one that is off the top says so."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QPen

from regretlab.gui import theme
from regretlab.gui.plots.sheet import Sheet
from regretlab.models.arrays import Floats
from regretlab.models.bounds import Bound, bounds_of
from regretlab.models.live.session import Session

_DASHES = [[8.0, 4.0], [2.0, 3.0], [8.0, 3.0, 2.0, 3.0]]


class TheoryLines:
    def __init__(self) -> None:
        self.bounds: list[tuple[Bound, QColor]] = []

    def adopt(self, session: Session) -> None:
        inks = {lane.settings.label: theme.policy_ink(lane.colour) for lane in session.shown}
        self.bounds = [
            (bound, inks.get(bound.policy or "", theme.INK))
            for bound in bounds_of(session.scenario)
            if bound.until > 1 and (bound.policy is None or bound.policy in inks)
        ]

    def draw(
        self, sheet: Sheet, along: Callable[[Floats], Floats], last_round: int, top: float
    ) -> None:
        pens = []
        for index, (bound, colour) in enumerate(self.bounds):
            rounds = np.geomspace(1, min(bound.until, last_round), 120)
            pens.append(QPen(colour, 1))
            pens[-1].setDashPattern(_DASHES[index % len(_DASHES)])
            heights = np.maximum(sheet.y(bound.at(rounds)), -10 * sheet.height)
            sheet.trace(sheet.x(along(rounds)), heights, pens[-1])
        for index, (bound, colour) in enumerate(self.bounds):
            y = top + (index + 0.6) * sheet.line_height
            value = float(bound.at(np.array([min(bound.until, last_round)], dtype=float))[0])
            off_the_top = " ↑" if sheet.y(value) < 0 else ""
            sheet.line(8, y, 32, y, pens[index])
            text = f"{bound.name}: {value:,.0f}{off_the_top}"
            sheet.text(38, y, text, colour, room=sheet.width - 40, backing=True)
