"""Columns of text as numbers or names, with an account of the rows that are neither."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import Flags, Floats, Integers
from regretlab.models.tables import cells
from regretlab.models.tables.source import DataError, Source
from regretlab.models.tables.totals import at_either_end, sums_of_the_others

_LONGEST_NAME = 80


@dataclass(frozen=True)
class Column:
    name: str
    #: Each distinct text, and for each row, the place of its own among them.
    texts: list[str]
    codes: NDArray[np.int32]

    @property
    def blanks(self) -> Flags:
        """The rows that are empty, or say something like "NA"."""
        blanks: Flags = np.array(list(map(cells.is_missing, self.texts)))[self.codes]
        return blanks

    def quoted(self, row: int) -> str:
        text = cells.tidy(self.texts[self.codes[row]])
        return f'"{text[:39]}…"' if len(text) > 40 else f'"{text}"'


class Columns:
    """Convert each column, then ask `sound` for the rows in which all went well."""

    def __init__(
        self,
        source: Source,
        columns: list[Column],
        rows: NDArray[np.int32],
        semicolons: bool,
        notes: Sequence[str],
    ) -> None:
        self.source = source
        self.columns = columns
        #: The number that each row has in a spreadsheet.
        self.rows = rows
        #: A number for each row, by the name of a column whose texts were not kept.
        self.digests: dict[str, Floats] = {}
        self._semicolons = semicolons
        self._notes = list(notes)
        #: Each is the rows that it concerns, and what gives the complaint about one of them.
        self._faults: list[tuple[Flags, Callable[[int], str]]] = []
        self._totals = np.zeros(len(rows), dtype=bool)

    def fault(
        self, bad: Flags, cause: str | Callable[[int], str], column: Column | None = None
    ) -> None:
        """Mark rows as bad. `cause` gives, or is, the cause and the remedy for one of them."""

        def complaint(row: int) -> str:
            return f"{self._at(row, column)}: {cause(row) if callable(cause) else cause}"

        if bad.any():
            self._faults.append((bad, complaint))

    def leave_out_totals(self, numbers: Sequence[Floats], names: Column | None = None) -> None:
        """Leave out, with a note, any row whose `numbers` are the sums of the other rows'.

        Where rows have `names`, such a row has one of its own, or none. Otherwise it is at an end.
        """
        could_be = at_either_end(len(self.rows))
        if names:
            is_blank = np.array([not text.strip() for text in names.texts])
            could_be = ((np.bincount(names.codes) == 1) | is_blank)[names.codes]
        self._totals = sums_of_the_others(np.column_stack(numbers), could_be)
        for row in np.flatnonzero(self._totals).tolist():
            name = f" ({names.quoted(row)})" if names and names.quoted(row) != '""' else ""
            self._notes.append(
                f"Row {self.rows[row]:,}{name} is the sum of the other rows, so it was left out."
            )

    def sound(self) -> Flags:
        """The rows to use. Raises if one is bad, unless the user asked for those to be skipped."""
        bad = self._bad()
        kept, count = ~(bad | self._totals), int(bad.sum())
        if count and not kept.any():
            raise DataError(f"{self._first_complaint()}. No row can be used.")
        if count > max(len(bad) / 2, 10) and not self.source.skip_bad_rows:
            most = f"{count:,} of the {len(bad):,} rows are bad"
            raise DataError(f"{self._first_complaint()}. In all, {most}, so check the columns.")
        if count and not self.source.skip_bad_rows:
            others = "this row" if count == 1 else f"the {count:,} bad rows"
            raise DataError(f"{self._first_complaint()}, or skip {others}.", "skip_bad_rows")
        return kept

    @property
    def skipped(self) -> int:
        return int(self._bad().sum())

    @property
    def notes(self) -> list[str]:
        """What the user should know about how the file was read."""
        if not self.skipped:
            return self._notes
        rows = "1 row was" if self.skipped == 1 else f"{self.skipped:,} rows were"
        first = self._first_complaint().rpartition(". ")[0]
        return [f"{rows} skipped. The first is {first}.", *self._notes]

    def _bad(self) -> Flags:
        bad = np.zeros(len(self.rows), dtype=bool)
        for rows, _ in self._faults:
            bad |= rows
        return bad & ~self._totals

    def _first_complaint(self) -> str:
        row = int(self._bad().argmax())
        return next(complaint(row) for rows, complaint in self._faults if rows[row])

    def numbers(self, column: Column, whole: bool = False, may_be_blank: bool = False) -> Floats:
        """NaN in a bad or blank row. In `whole` numbers, 1,234 and 1.234 both have a thousand."""
        values = self._values(column, whole)[column.codes]
        is_bad = np.isnan(values)
        if may_be_blank and is_bad.any():
            is_bad &= ~column.blanks

        def cause(row: int) -> str:
            text = column.texts[column.codes[row]]
            what = f"{column.quoted(row)} is not a number" if text.strip() else "the cell is empty"
            return f"{what}. Give it a number"

        self.fault(is_bad, cause, column)
        return values

    def require(self, column: Column, missing: Callable[[str], bool] = cells.is_missing) -> None:
        def cause(row: int) -> str:
            text = column.texts[column.codes[row]]
            what = f"{column.quoted(row)} is no value" if text.strip() else "the cell is empty"
            return f"{what}. Fill it in"

        self.fault(np.array(list(map(missing, column.texts)))[column.codes], cause, column)

    def _values(self, column: Column, whole: bool) -> Floats:
        """For each distinct text."""
        texts, mark = column.texts, self.source.decimal
        if not (mark == "comma" or self._semicolons or whole) and "_" not in "".join(texts):
            with suppress(ValueError):
                plain = np.array(texts, dtype=np.float64)
                return np.where(np.abs(plain) <= 1e100, plain, np.nan)
        readings = [cells.read(text) for text in texts]
        point, comma, percent = np.array(readings, dtype=np.float64).T
        if whole and mark is None:
            larger: Floats = np.fmax(point, comma)
            return larger
        only_point, only_comma = (
            np.isnan(comma) & ~np.isnan(point),
            np.isnan(point) & ~np.isnan(comma),
        )
        if mark is None and only_point.any() != only_comma.any():
            mark = "point" if only_point.any() else "comma"
        for code in np.flatnonzero(np.abs(point - comma) > 0) if mark is None else ():
            if self._semicolons or "," in texts[code] or only_comma.any():
                row = int((column.codes == code).argmax())
                raise DataError(
                    f"{self._at(row, column)}: {column.quoted(row)} could mean {point[code]:g} or "
                    f"{comma[code]:g}. Say whether the decimal mark is a point or a comma.",
                    "decimal",
                )
        values: Floats = np.where(only_comma | ((mark == "comma") & ~only_point), comma, point)
        signs = np.array([next((s for s in cells.CURRENCIES if s in text), "") for text in texts])
        if len(used := [sign for sign in dict.fromkeys(signs) if sign]) > 1:
            self.fault(
                np.isin(signs, used[1:])[column.codes],
                lambda row: f"{column.quoted(row)} is not in {used[0]}, as others are. Convert it",
                column,
            )
        if percent.any():
            self.fault(
                ((percent == 0) & (np.abs(values) > 1))[column.codes],
                lambda row: f"{column.quoted(row)} has no % sign, and others do. Write all alike",
                column,
            )
        return values

    def _at(self, row: int, column: Column | None) -> str:
        return f"row {self.rows[row]:,}" + (f', column "{column.name}"' if column else "")


def categories(column: Column, kept: Flags) -> tuple[list[str], Integers]:
    """The names in the rows that are kept, in natural order, and each row's place among them.

    Of the spellings of one name, the commonest stands for all.
    """
    codes = column.codes[kept]
    counts = np.bincount(codes, minlength=len(column.texts))
    keys = [cells.key(text) for text in column.texts]
    spelling: dict[str | float, str] = {}
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
        spelling.setdefault(keys[code], cells.tidy(column.texts[code]))
    order = sorted(spelling, key=_naturally)
    place = {key: index for index, key in enumerate(order)}
    places = np.array([place.get(key, 0) for key in keys], dtype=np.intp)
    return shortened([spelling[key] for key in order]), places[codes]


def shortened(names: list[str]) -> list[str]:
    """Names that fit a scenario. One that is cut ends on its number, so that all stay different."""
    return [
        name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 10]}… ({place + 1})"
        for place, name in enumerate(names)
    ]


def listed(names: list[str], most: int = 6) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f'"{name}"' for name in names[:most]) + more


def _naturally(key: str | float) -> str:
    text = key if isinstance(key, str) else f"{key:.0f}"
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)
