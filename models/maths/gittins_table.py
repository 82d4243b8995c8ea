"""Gittins indices of Beta arms, by calibration against an arm that pays a known amount."""

from functools import lru_cache
from math import ceil, log

import numpy as np

from regretlab.models.core.arrays import Floats

#: The table covers arms with up to this many rewards.
TABLE_PULLS = 200
#: Closest together near 0 and 1, where an index is closest to its mean.
_SURE_PAYMENTS = np.sin(np.linspace(0, np.pi / 2, 1_001)) ** 2


def gittins_index(ones: Floats, zeros: Floats, a: float, b: float, gamma: float) -> Floats:
    """The index of Beta(a + ones, b + zeros), as a reward per round.

    Beyond the table, the index's lead over the mean is taken from the table's edge and shrunk in
    proportion to the rewards seen, which is how it falls in the limit.
    """
    table, pulls = _bonuses(a, b, gamma), ones + zeros
    row = np.minimum(pulls, TABLE_PULLS)
    place = ones * row / np.maximum(pulls, 1)
    below = place.astype(np.intp)
    cells = row.astype(np.intp) * table.shape[1] + below
    lower = table.take(cells)
    bonus = lower + (table.take(cells + 1) - lower) * (place - below)
    index: Floats = (a + ones + bonus * (a + b + row)) / (a + b + pulls)
    return index


@lru_cache(maxsize=16)
def _bonuses(a: float, b: float, gamma: float) -> Floats:
    """Index less mean, by [pulls, ones]. The index is the sure payment that is just as good."""
    deepest = TABLE_PULLS + min(ceil(log(1e-3) / log(gamma)), 300)
    bonuses = np.zeros((TABLE_PULLS + 1, TABLE_PULLS + 2))

    def means(pulls: int) -> Floats:
        return (a + np.arange(pulls + 1.0)) / (a + b + pulls)

    # By [ones, sure payment]: what the unknown arm adds, per round, to retiring on the sure one.
    gain = np.maximum(means(deepest)[:, None] - _SURE_PAYMENTS, 0)
    for pulls in reversed(range(deepest)):
        mean = means(pulls)[:, None]
        lead = np.diff(gain, axis=0)
        lead += 1 / gamma - 1
        lead *= mean
        lead += gain[:-1] - (1 / gamma - 1) * _SURE_PAYMENTS
        lead *= gamma
        if pulls <= TABLE_PULLS:
            bonuses[pulls, : pulls + 1] = _crossings(lead) - mean[:, 0]
        gain = np.maximum(lead, 0, out=lead)
    return bonuses


def _crossings(leads: Floats) -> Floats:
    """Where each row falls through 0.

    A row is convex and bends sharply there, so a line continued from either side of the gap is a
    floor, and is far closer than the chord across it.
    """
    rows, size = np.arange(len(leads)), leads.shape[1]
    last = np.count_nonzero(leads > 0, axis=1) - 1
    floors = []
    for start in (np.clip(last - 1, 0, size - 2), np.clip(last + 1, 0, size - 2)):
        before, after = leads[rows, start], leads[rows, start + 1]
        floors.append(
            _SURE_PAYMENTS[start] + np.diff(_SURE_PAYMENTS)[start] * before / (before - after)
        )
    crossings: Floats = np.maximum(*floors)
    return crossings
