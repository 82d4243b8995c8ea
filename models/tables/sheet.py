"""A user's file as named columns."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import Self

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.core.settings import suggest
from regretlab.models.tables import cells
from regretlab.models.tables.book_grid import BookGrid
from regretlab.models.tables.columns import Column, Columns, listed
from regretlab.models.tables.grid import Grid, open_grid
from regretlab.models.tables.header import find_header, stock_header
from regretlab.models.tables.source import DataError, Source

PREVIEW_ROWS = 300
_CHUNK = 5_000
#: A last row with such a name is queried even if its numbers are not the sums of the others.
_TOTALS = {"total", "totals", "sum", "grand total", "average", "mean"}


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Put the file's name before any complaint about it."""
    name = Path(source.path).name
    try:
        yield
    except DataError as error:
        raise DataError(f"{name}: {error}", error.option, error.values) from None
    except OSError as error:
        raise DataError(f"{name}: cannot be read: {error.strerror or error}.") from None


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    #: The number of rows above the first row of data.
    above: int
    #: Counted from 1, or 0 where there is none.
    header_row: int
    #: One without a name is called "column 3".
    names: tuple[str, ...]
    #: The first rows of data, each as wide as `names`.
    preview: tuple[tuple[str, ...], ...]
    #: The columns that its header says are closing prices.
    prices: tuple[str, ...] = ()

    @classmethod
    def open(cls, source: Source) -> Self:
        grid = open_grid(source)
        head = list(islice(grid.rows(), PREVIEW_ROWS))
        if not any(map(_is_filled, head)):
            raise DataError("the file is empty. Check that it is the right one.")
        first, has_header = (0, True) if grid.has_names else find_header(head)
        prices: list[str] = []
        if source.header_row in (None, 3) and (stocks := stock_header(head)):
            (head[2], prices), first, has_header = stocks, 2, True
        if source.header_row:
            first, has_header = source.header_row - 1, True
        elif source.header_row == 0:
            has_header = False
        body = [row for row in head[first + has_header :] if _is_filled(row)]
        if not body:
            raise DataError("there are no rows below the header. Check that it is the right file.")
        if has_header and not _is_filled(head[first]):
            raise DataError(
                f"row {first + 1} is empty. Choose another as the header.", "header_row"
            )
        titles = [cells.tidy(cell) for cell in head[first]] if has_header else []
        if has_header and all(len(row) == len(titles) + 1 and row[-1] for row in body):
            titles.insert(0, "")  # R leaves out the cell above its row names
        titles += [""] * (len(head[first]) - len(titles))
        while titles and not titles[-1] and not any("".join(r[len(titles) - 1 :]) for r in body):
            titles.pop()
        names = [title or f"column {place + 1}" for place, title in enumerate(titles)]
        preview = tuple(tuple(_fitted(row, len(names))) for row in body)
        header_row = (first + 1) * has_header
        return cls(grid, first + has_header, header_row, tuple(names), preview, tuple(prices))

    def place_of(self, name: str) -> int:
        wanted = cells.tidy(name)
        loose = [p for p, mine in enumerate(self.names) if _loosely(mine) == _loosely(wanted)]
        found = [place for place in loose if self.names[place] == wanted] or loose
        if len(found) > 1:
            numbers = " and ".join(str(place + 1) for place in found)
            raise DataError(f'columns {numbers} are both called "{wanted}". Rename one.')
        number = wanted.casefold().removeprefix("column ")
        if not found and number.isdecimal() and 1 <= int(number) <= len(self.names):
            return int(number) - 1
        if not found:
            remedy = suggest(wanted, self.names[:40])
            if isinstance(self.grid, BookGrid) and len(self.grid.sheets) > 1:
                raise DataError(
                    f'the sheet "{self.grid.sheet}" has no column "{wanted}". Its columns are '
                    f"{listed(list(self.names))}; the sheets are {listed(list(self.grid.sheets))}.",
                    "sheet",
                )
            raise DataError(f'there is no column "{wanted}". {remedy}' + "." * (remedy[-1] != "?"))
        return found[0]

    def sample(self, name: str) -> list[str]:
        """The cells of a column in the preview, without the empty ones."""
        place = self.names.index(name)
        return [row[place] for row in self.preview if not cells.is_missing(row[place])]

    def read(
        self,
        source: Source,
        names: Sequence[str],
        progress: Progress = unheard,
        digests: Mapping[str, Callable[[str], float]] | None = None,
    ) -> Columns:
        """Every row of some columns. Each distinct text is kept once, which keeps a log small.

        Of the columns in `digests`, whose texts may all differ, only a number is kept for each row.
        """
        digests = digests or {}
        digested: dict[str, list[Floats]] = {name: [] for name in digests}
        places = [self.place_of(name) for name in names]
        for twice in (place for place in places if places.count(place) > 1):
            raise DataError(f'"{self.names[twice]}" has two roles. Give each role its own column.')
        width, done = len(self.names), self.above
        books: list[defaultdict[str, int]] = [defaultdict(count().__next__) for _ in places]
        parts: list[list[np.ndarray]] = [[] for _ in places]
        numbers, too_wide = [], []
        last: list[str] = []
        rows = islice(self.grid.rows(), self.above, None)
        while chunk := list(islice(rows, _CHUNK)):
            row_numbers = np.arange(done + 1, (done := done + len(chunk)) + 1, dtype=np.int32)
            chosen = itemgetter(places[0])
            if set(map(len, chunk)) != {width} or not all(map(str.strip, map(chosen, chunk))):
                row_numbers = row_numbers[list(map(_is_filled, chunk))]
                chunk = list(filter(_is_filled, chunk))
                too_wide += row_numbers[[_is_filled(row[width:]) for row in chunk]].tolist()
                chunk = [_fitted(row, width) for row in chunk]
            for place, book, part in zip(places, books, parts, strict=True):
                codes = map(book.__getitem__, map(itemgetter(place), chunk))
                part.append(np.fromiter(codes, np.int32, len(chunk)))
            for name, digest in digests.items():
                texts = map(itemgetter(self.names.index(name)), chunk)
                digested[name].append(np.fromiter(map(digest, texts), np.float64, len(chunk)))
            numbers.append(row_numbers)
            last = chunk[-1] if chunk else last
            progress(min(done / self.grid.length, 1))
        found = Columns(
            source,
            [
                Column(self.names[place], list(book), np.concatenate(part))
                for place, book, part in zip(places, books, parts, strict=True)
            ],
            np.concatenate(numbers),
            semicolons=self.grid.delimiter == ";",
            notes=self.grid.notes,
        )
        found.digests = {name: np.concatenate(parts) for name, parts in digested.items()}
        found.fault(
            np.isin(found.rows, too_wide),
            f"it has more cells than the {width} of the header. Put quotes round a cell that holds "
            f'"{self.grid.delimiter}"',
        )
        opening = next(filter(None, map(cells.tidy, last)), "").rstrip(":")
        if opening.casefold() in _TOTALS and opening not in (r[0] for r in self.preview[:-1]):
            found.fault(
                found.rows == found.rows[-1], f'it is a row of totals ("{opening}"). Remove it'
            )
        return found


def open_sheet(source: Source, progress: Progress = unheard) -> Sheet:
    """For a preview. There is no telling how far it has come."""
    with naming(source):
        return Sheet.open(source)


def _loosely(name: str) -> str:
    return name.casefold().replace("_", " ")


def _is_filled(row: Sequence[str]) -> bool:
    return bool("".join(row).strip())


def _fitted(row: list[str], width: int) -> list[str]:
    return row[:width] + [""] * (width - len(row))
