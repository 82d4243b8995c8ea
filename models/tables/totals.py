"""Finding a row of totals by its numbers, since its name may be anything in any language."""

import numpy as np

from regretlab.models.core.arrays import Flags, Floats

#: Some reports repeat their totals under several names.
_MOST_COPIES = 3


def sums_of_the_others(values: Floats, could_be: Flags) -> Flags:
    """Which rows hold, in every column, the sum of all the other rows.

    `values` has shape [rows, columns]. Only the rows that `could_be` totals are considered.
    """
    values = np.nan_to_num(values)
    sums, filled = values.sum(axis=0), values.any(axis=1)
    # Counts add up exactly, but each fraction may have been rounded for display.
    slack = np.where((values % 1 == 0).all(axis=0), 0, 1e-3 * np.abs(sums))
    for copies in range(1, _MOST_COPIES + 1):
        found: Flags = (np.abs((copies + 1) * values - sums) <= slack).all(axis=1)
        found &= could_be & filled
        # Two equal rows are each the sum of the other, so a total needs at least two parts.
        if found.sum() == copies and filled.sum() >= copies + 2:
            return found
    return np.zeros(len(values), dtype=bool)


def at_either_end(rows: int) -> Flags:
    """The first row and the last few, where a spreadsheet puts its totals."""
    ends = np.zeros(rows, dtype=bool)
    ends[:1] = ends[-_MOST_COPIES:] = True
    return ends
