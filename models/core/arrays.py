"""Names for the shapes that the engine passes around, and quick ways to index them.

Every function here works on all runs at once: a row is a run and a column is an arm.
"""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
#: The lower end, then the upper end.
Interval: TypeAlias = tuple[float, float]

#: Shape [runs]: one number for each run.
PerRun: TypeAlias = Floats
#: Shape [runs, arms]. A world whose runs all agree may give a single row.
RunsByArms: TypeAlias = Floats
#: Shape [runs]: the arm that each run pulls, counted from 0.
Arms: TypeAlias = Integers


@lru_cache(maxsize=32)
def row_starts(runs: int, arms: int) -> Integers:
    """Where each run begins in a flattened [runs, arms] array. Flat indices are twice as fast."""
    starts = np.arange(runs) * arms
    starts.flags.writeable = False
    return starts


@lru_cache(maxsize=32)
def ones(runs: int) -> PerRun:
    """Read-only. For a hundred runs, adding this takes half the time of adding the number 1."""
    units = np.ones(runs)
    units.flags.writeable = False
    return units


def pick(values: RunsByArms, arms: Arms) -> PerRun:
    """Each run's value for its own arm."""
    rows, width = values.shape
    return values.ravel()[arms if rows == 1 else row_starts(rows, width) + arms]


def row_tops(values: RunsByArms) -> PerRun:
    """Each row's maximum. NumPy's own `max` is slow along short rows."""
    return pick(values, values.argmax(1))
