"""Columns of numbers and of words, as the features of a linear model."""

from collections.abc import Sequence

import numpy as np

from regretlab.models.core.arrays import Flags, Floats
from regretlab.models.core.limits import MAX_FEATURES
from regretlab.models.tables import cells, roles
from regretlab.models.tables.columns import Column, Columns, categories, listed
from regretlab.models.tables.sheet import Sheet
from regretlab.models.tables.source import DataError

_MOST_CELLS = 40_000_000


class Features:
    """Make it before asking `found` for its sound rows, since a number may be missing."""

    def __init__(self, sheet: Sheet, found: Columns, columns: Sequence[Column]) -> None:
        self._numeric = [column for column in columns if roles.is_numeric(sheet, column.name)]
        self._worded = [column for column in columns if not roles.is_numeric(sheet, column.name)]
        self.numbers = [found.numbers(column) for column in self._numeric]

    def table(self, kept: Flags) -> tuple[list[str], Floats]:
        """Numbers get mean 0 and variance 1. Words get a column of 0 and 1 for each value."""
        names, parts = [column.name for column in self._numeric], []
        if self.numbers:
            values = np.column_stack(self.numbers)[kept]
            varies = np.ptp(values, axis=0) > 0
            parts.append(
                varies * (values - values.mean(axis=0)) / np.where(varies, values.std(axis=0), 1)
            )
        for column in self._worded:
            words, places = categories(column, kept)
            names += [f"{column.name} = {word or '(blank)'}" for word in words]
            if len(names) > MAX_FEATURES or len(names) * len(places) > _MOST_CELLS:
                raise DataError(
                    f'column "{column.name}" holds {len(words):,} different words, which makes too '
                    "many features. Leave it out."
                )
            parts.append(np.eye(len(words))[places])
        return names, np.hstack(parts)

    def shown(self, kept: Flags) -> list[str]:
        """The start of each row, as a person would read it."""
        parts = [[f"{value:.4g}" for value in values[kept].tolist()] for values in self.numbers[:8]]
        for column in self._worded[:4]:
            words = list(map(cells.tidy, column.texts))
            parts.append([words[code] for code in column.codes[kept]])
        return ["  ".join(row) for row in zip(*parts, strict=True)]

    @property
    def note(self) -> str:
        numeric, worded = ([c.name for c in columns] for columns in (self._numeric, self._worded))
        parts = [f"{listed(numeric)}, scaled to mean 0 and variance 1"] * bool(numeric)
        parts += [f"one for each value of {listed(worded)}"] * bool(worded)
        return f"The features are {', and '.join(parts)}."
