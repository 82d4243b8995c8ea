"""95% intervals for means of values in [0, 1]."""

from math import sqrt
from typing import TypeAlias

Interval: TypeAlias = tuple[float, float]
Z = 1.959963984540054


def wilson(mean: float, size: float) -> Interval:
    """Wilson's interval (1927), which keeps a width where no pull has paid."""
    pad = Z**2 / size
    centre = (mean + pad / 2) / (1 + pad)
    reach = sqrt(max(pad * mean * (1 - mean), 0) + pad**2 / 4) / (1 + pad)
    return max(min(centre - reach, mean), 0.0), min(max(centre + reach, mean), 1.0)


def matched(mean: float, variance: float, size: float) -> Interval:
    """Wilson's interval for as many coin flips as would give the mean this variance.

    That is after Korn and Graubard (1998). `size` serves where there is no variance to go by.
    """
    spread = mean * (1 - mean)
    return wilson(mean, spread / variance if spread > 1e-12 and variance > 1e-13 * spread else size)


def clear_winner(intervals: list[Interval]) -> int | None:
    """The one whose interval lies wholly above all the others, if there is one."""
    best = max(range(len(intervals)), key=lambda place: intervals[place][0])
    others = (high for place, (_, high) in enumerate(intervals) if place != best)
    return best if all(intervals[best][0] > high for high in others) else None
