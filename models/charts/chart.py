"""A plot of curves, as data that the window, a notebook and Matplotlib can all draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from regretlab.models.charts.scales import Ticks, date_ticks, short, ticks
from regretlab.models.core.arrays import Floats, Interval
from regretlab.models.core.errors import ScenarioError


class Band(NamedTuple):
    """A curve and its interval."""

    label: str
    #: Its place in the palette, or None for a thin grey line, such as a bound.
    colour: int | None
    xs: Floats
    mean: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Axis:
    label: str
    is_log: bool = False
    limits: Interval | None = None
    #: For values that are evenly spaced whatever they are: the text at 0, 1, 2 and so on.
    names: tuple[str, ...] = ()
    #: For an axis of rounds: the date of round 1, 2 and so on, which its ticks then show.
    dates: tuple[str, ...] = ()

    def place(self, values: Floats) -> Floats:
        """Where values lie along it. On a log axis, those up to 0 lie far below its end."""
        return np.log10(np.maximum(values, 1e-300)) if self.is_log else values

    def ends(self, values: Floats, pad: float = 0) -> Interval:
        """The places of its two ends, for showing these values. Raises `ScenarioError`."""
        if self.limits:
            values, pad = np.array(self.limits), 0
        elif self.is_log:
            values = values[values > 0]
        if self.is_log and not (len(values) and values.min() > 0):
            raise ScenarioError(f"A log axis of “{self.label}” needs values and limits above 0.")
        low, high = float(self.place(values).min()), float(self.place(values).max())
        room = pad * (high - low) if high > low else 0.5
        return low - room, high + room

    def ticks(self, low: float, high: float, most: int) -> Ticks:
        """Between two places."""
        if self.names:
            every = ceil(len(self.names) / max(most, 2))
            return [(float(place), name) for place, name in enumerate(self.names)][::every]
        if self.dates and not self.is_log:
            return date_ticks(self.dates, low, high, most)
        if not self.is_log:
            return ticks(low, high, most)
        if high - low < 0.7:
            return [(log10(value), text) for value, text in ticks(10**low, 10**high, most)]
        powers = range(floor(low), ceil(high) + 1, ceil((high - low) / max(most, 1)))
        steps = (1, 2, 5) if 3 * (high - low) <= most + 1 or high - low < 2 else (1,)
        values = (step * 10.0**power for power in powers for step in steps)
        return [(log10(v), short(v)) for v in values if low - 1e-9 <= log10(v) <= high + 1e-9]


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    bands: Sequence[Band]
    caption: str = "mean and its 95% interval"
    #: Where on the x axis something changed, and what.
    marks: Sequence[tuple[float, str]] = ()
    #: Whether each point is a case of its own, and gets a dot.
    has_dots: bool = False

    def extent(self) -> tuple[Interval, Interval]:
        """The ends of both axes, as places. Thin lines do not stretch them."""
        bands = [band for band in self.bands if band.colour is not None]
        xs = np.concatenate([[], *(band.xs for band in bands)])
        left, right = self.x.limits or (-np.inf, np.inf)
        heights = []
        for band in bands:
            shown = (band.xs >= left) & (band.xs <= right)
            # The first few points may be far less certain than the rest, and would flatten them.
            later = shown & (np.arange(len(shown)) >= len(shown) // 10) & (not self.y.is_log)
            heights += [band.mean[shown], band.low[later], band.high[later]]
        ys = np.concatenate([[], *heights])
        return self.x.ends(xs, 0.02 * self.has_dots), self.y.ends(ys if len(ys) else xs, 0.04)

    def placed(self) -> list[Band]:
        """The bands in places, cut off at the ends of the x axis and kept near the y axis's."""
        (left, right), (bottom, top) = self.extent()
        reach, placed = 100 * (top - bottom), []
        for band in self.bands:
            xs = self.x.place(band.xs)
            has_a_place = band.xs > 0 if self.x.is_log else np.isfinite(xs)
            kept = np.unique(xs[has_a_place].clip(left, right))
            rows = (self.y.place(row[has_a_place]) for row in band[3:])
            ys = (np.interp(kept, xs[has_a_place], row) for row in rows if len(kept))
            if len(kept):
                near = (row.clip(bottom - reach, top + reach) for row in ys)
                placed.append(Band(band.label, band.colour, kept, *near))
        return placed
