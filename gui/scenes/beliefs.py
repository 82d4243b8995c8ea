"""A policy's belief about each arm, drawn above it. All share one axis, so the highest is plain."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from regretlab.gui.scenes.shot import Shot, Spot, UprightAxis
from regretlab.gui.style import theme
from regretlab.gui.widgets.drawing.brush import LEFT, RIGHT, centred, mix, width_of
from regretlab.models.charts.scales import round_up
from regretlab.models.core.arrays import Floats
from regretlab.models.core.explanation import figure
from regretlab.models.live.turn import Beat
from regretlab.models.maths.densities import outlines
from regretlab.models.scenes.words import amount

_KEYS = {
    "curves": "believed mean",
    "bars": "mean + bonus",
    "weights": "weight",
    "queues": "rewards queued",
}


class BeliefChart:
    def __init__(self, shot: Shot, area: QRectF, arms: Sequence[int]) -> None:
        """`area` includes the axis at its left, and the labels at its top."""
        self._shot, self._area, self._arms = shot, area, list(arms)
        self._values, self._first, self._second = map(shot.learned, ("values", "first", "second"))
        told, belief = shot.told, shot.told.belief
        self._rewards = told.frame.scenario.task.rewards
        self._shows_truth = belief.name == "mean" and told.truth is not None and shot.lifted > 0
        self._scale = UprightAxis(*self._range(), area.bottom(), area.top() + 30)

    def draw_axis(self) -> None:
        brush, scale, belief = self._shot.brush, self._scale, self._shot.told.belief
        left, is_share = self._area.left(), belief.name in ("weight", "chance")
        between = (
            [1.0]
            if 1 < scale.high <= 3 and not scale.low
            else [scale.high / 2]
            if scale.high <= 1
            else []
        )
        marks = [
            v
            for v in (0, *between)
            if min(abs(scale.y(v) - y) for y in (scale.top, scale.bottom)) > 13
        ]
        for value in (scale.low, *marks, scale.high):
            y = scale.y(value)
            brush.line((left + 52, y), (self._area.right(), y), theme.RULE, 1)
            text = f"{value * 100:g}%" if is_share else amount(value)
            brush.text(left + 48, y, text, theme.MUTED, 12, anchor=RIGHT, room=34)
        with brush.placed(left + 7, (scale.top + scale.bottom) / 2 - 8, turn=-90):
            key = _KEYS.get(belief.shape, belief.name)
            brush.text(0, 0, key, theme.MUTED, 12, room=self._area.height())

    def draw_column(self, arm: int, x: float, width: float) -> None:
        shot, told = self._shot, self._shot.told
        is_chosen, belief = arm == told.lit, told.belief
        colour = shot.colour if is_chosen or told.arm is None else theme.FAINT
        ink = shot.ink if is_chosen else theme.INK
        label = belief.label(arm)
        if width_of(label, 12, is_chosen) > width - 6:
            label = belief.bare(arm).removeprefix("Beta").replace(" + ", "+").replace(" ± ", "±")
        remarks = (told.why_after if told.beat in (None, Beat.LEARN) else told.why).remarks
        if remarks and remarks[arm]:
            label, colour = remarks[arm], theme.RULE
        brush, top = shot.brush, self._area.top() + 10
        brush.text(x, top, label, ink, 15, is_chosen, room=width - 6)
        stem = x - min(width * 0.2, 22)
        if belief.shape == "curves":
            self._draw_curve(arm, stem, min(width * 0.6, 84), colour)
        elif belief.shape == "bars":
            self._draw_error_bar(arm, stem, colour)
        elif np.isnan(self._values[arm]):
            brush.text(x, (self._scale.top + self._scale.bottom) / 2, "?", theme.FAINT, 26, True)
        else:
            self._draw_bar(arm, stem if told.scores else x, colour)
        if self._shows_truth:
            self._draw_truth(arm, x, width)
        if told.scores:
            self._draw_score(arm, stem, x + width / 2)

    def _range(self) -> tuple[float, float]:
        """It covers the whole round, so that the axis stands still from beat to beat."""
        told, arms = self._shot.told, self._arms
        a, b = told.beliefs[0].first[arms], told.beliefs[0].second[arms]
        if told.belief.is_normal:
            tops = [a - 2.8 * b, a + 2.8 * b, told.beliefs[1].values[arms]]
        elif told.belief.shape == "curves":
            tops = [a / (a + b) + 4 * np.sqrt(a * b / (a + b + 1)) / (a + b)]
        else:
            tops = [
                part[arms] for belief in told.beliefs for part in (belief.values, belief.second)
            ]
        if self._shows_truth and told.truth is not None:
            tops.append(self._on_axis(told.truth[arms]))
        numbers = np.concatenate(tops)
        numbers = numbers[np.isfinite(numbers)]
        low, high = numbers.min(initial=0), numbers.max(initial=0)
        is_share = told.belief.name in ("mean", "weight", "chance")
        ends: tuple[float, ...] = (
            (0.1, 0.25, 0.5, 1.0) if told.frame.round > 30 and high else (1.0,)
        )
        if told.belief.shape == "weights":
            ends = (0.1, 0.5, 1.0)
        if self._is_beta:
            high = min(high, 1)
        fitting = (end for end in (*ends, 1.5, 2.0, 3.0) if high <= end and is_share)
        return -round_up(-low) if low < 0 else 0, next(fitting, round_up(max(high, 5 - is_share)))

    @property
    def _is_beta(self) -> bool:
        return self._shot.told.belief.shape == "curves" and not self._shot.told.belief.is_normal

    def _on_axis(self, means: Floats) -> Floats:
        """A Beta belief lives on a scale from 0 to 1, whatever the world pays."""
        return self._rewards.share(means) if self._is_beta else means

    def _draw_curve(self, arm: int, x: float, width: float, colour: QColor) -> None:
        brush, scale, told = self._shot.brush, self._scale, self._shot.told

        def outline(a: float, b: float) -> list[tuple[float, float]]:
            rows = outlines(np.array([a]), np.array([b]), told.belief.is_normal)
            means, heights = (row[0, ::2] for row in rows)
            return [(x + width * h, scale.y(m)) for m, h in zip(means, heights, strict=True)]

        brush.line((x, scale.bottom), (x, scale.top), theme.FAINT, 1)
        before, after = told.beliefs
        if told.beat is Beat.LEARN and before.differs(after, arm):
            brush.path(outline(before.first[arm], before.second[arm]), theme.FAINT, 1.2)
        points = outline(self._first[arm], self._second[arm])
        brush.shape([(x, points[0][1]), *points, (x, points[-1][1])], theme.faded(colour, 0.3))
        brush.path(points, colour, 2.2)

    def _draw_error_bar(self, arm: int, x: float, colour: QColor) -> None:
        brush, scale, told = self._shot.brush, self._scale, self._shot.told
        if np.isnan(self._values[arm]):
            brush.line((x, scale.bottom), (x, scale.top + 6), colour, 2, dashed=True)
            brush.arrowhead(x, scale.top + 2, 6, colour)
            return
        mean, top = scale.y(self._values[arm]), scale.y(self._second[arm])
        brush.box(QRectF(x - 12, mean, 24, scale.y(0) - mean).normalized(), colour, radius=2)
        brush.box(QRectF(x - 12, top, 24, mean - top), theme.faded(colour, 0.25), radius=2)
        brush.line((x - 14, top), (x + 14, top), colour, 3)
        brush.line((x - 12, mean), (x + 12, mean), colour, 2)
        was = told.beliefs[0].second[arm]
        if told.beat is Beat.LEARN and arm == told.lit and np.isfinite(was):
            brush.line(
                (x - 18, scale.y(was)), (x + 18, scale.y(was)), theme.MUTED, 1.2, dashed=True
            )

    def _draw_bar(self, arm: int, x: float, colour: QColor) -> None:
        brush, scale, told = self._shot.brush, self._scale, self._shot.told
        top, was = scale.y(self._values[arm]), told.beliefs[0].values[arm]
        if told.belief.shape == "queues" and scale.high <= 10:
            radius = min((scale.bottom - scale.y(1)) / 2 - 1, 9)
            for place in range(round(self._values[arm])):
                brush.disc(x, scale.y(place + 0.5), radius, theme.faded(colour, 0.4), colour)
        else:
            bar = QRectF(x - 16, top, 32, scale.y(0) - top).normalized()
            brush.box(bar, theme.faded(colour, 0.55), radius=2)
            brush.line((x - 16, top), (x + 16, top), colour, 3)
        if told.why.queues and told.why.queues.request == arm and told.beat is Beat.CHOOSE:
            brush.text(x, scale.top + 12, "asked for", self._shot.ink, 14, True)
        if (
            told.beat is Beat.LEARN
            and told.beliefs[0].differs(told.belief, arm)
            and np.isfinite(was)
        ):
            brush.line(
                (x - 22, scale.y(was)), (x + 22, scale.y(was)), theme.MUTED, 1.2, dashed=True
            )

    def _draw_score(self, arm: int, x: float, right: float) -> None:
        """A draw drops from the top of the axis to its value."""
        shot, scale, scores = self._shot, self._scale, self._shot.told.scores
        assert scores
        value, is_chosen = float(scores.values[arm]), arm == shot.told.arm
        if np.isnan(value):
            return
        y = mix(scale.top, scale.y(value), shot.done(Beat.CHOOSE) if scores.name == "draw" else 1)
        ink, text = shot.ink if is_chosen else theme.INK, figure(value, min(scores.digits, 6))
        with shot.brush.faint(shot.done(Beat.CHOOSE) ** 0.5):
            if is_chosen and shot.done(Beat.CHOOSE) == 1:
                ends = (self._area.left() + 52, y), (self._area.right(), y)
                shot.brush.line(*ends, theme.faded(ink, 0.6), 1, dashed=True)
            shot.brush.disc(x, y, 7 if is_chosen else 5, ink, theme.PAPER, 1.5)
            left = x + (11 if shot.told.belief.shape == "curves" else 19)
            width = min(width_of(text, 14, is_chosen), right - left)
            shot.brush.box(QRectF(left - 3, y - 9, width + 6, 18), theme.faded(theme.PAPER, 0.85))
            shot.brush.text(left, y, text, ink, 14, is_chosen, LEFT, width)

    def _draw_truth(self, arm: int, x: float, width: float) -> None:
        shot, truth = self._shot, self._shot.truth(arm)
        assert truth is not None
        y, half = self._scale.y(float(self._on_axis(np.array(truth)))), min(width / 2 - 6, 48)
        with shot.brush.faint(shot.lifted):
            shot.brush.line((x - half, y), (x + half, y), theme.INK, 1.2, dashed=True)
            shot.brush.arrowhead(x - half + 3, y, 7, theme.INK, 90)
        told = shot.told
        if told.editable_means and not (
            told.is_player or told.frame.round == told.frame.scenario.rounds
        ):
            ends = np.array([self._scale.low, self._scale.high])
            low, high = self._rewards.reward(ends) if self._is_beta else ends
            scale = UprightAxis(low, high, self._scale.bottom, self._scale.top)
            tip = f"The true mean of {told.names[arm]}. Drag it to change the world."
            shot.spots.append(Spot(centred(x, y, 2 * half + 10, 20), tip, arm=arm, scale=scale))
