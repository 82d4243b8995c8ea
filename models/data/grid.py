"""A CSV, TSV or workbook file as rows of text."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from regretlab.models.data.source import DataError, Source
from regretlab.models.limits import MAX_DATA_BYTES, MAX_DATA_ROWS, MAX_WORKBOOK_BYTES

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WHOLLY_QUOTED = re.compile(r' *"((?:[^"]|"")*)" *')


@dataclass(frozen=True)
class TextGrid:
    path: Path
    #: The number of lines, which a cell that holds a line break makes more than the rows.
    length: int
    encoding: str
    delimiter: str

    @classmethod
    def open(cls, path: Path) -> Self:
        # Importing these takes a third of a second, which most starts can do without.
        from charset_normalizer import from_path
        from clevercsv import Detector

        length = _count_lines(path)
        match = from_path(path, cp_isolation=_ENCODINGS, threshold=1).best()
        if match is None:
            raise DataError("this is not a text file or a workbook. Save it as CSV or xlsx.")
        with path.open(encoding=match.encoding) as file:
            head = "".join(line for line in islice(file, 60) if line.strip())[:20_000]
        if not head.strip("\ufeff"):
            raise DataError("the file is empty. Check that it is the right one.")
        dialect = Detector().detect(head.replace("\0", ""), delimiters=list(",;\t|"))
        return cls(path, length, match.encoding, (dialect and dialect.delimiter) or ",")

    def rows(self) -> Iterator[list[str]]:
        """Between tabs, a quote is text unless it encloses the whole cell, as in a message."""
        with self.path.open(encoding=self.encoding, newline="") as file:
            if file.read(1) != "\ufeff":
                file.seek(0)
            if self.delimiter == "\t":
                yield from map(_split_at_tabs, file)
                return
            reader = csv.reader(file, delimiter=self.delimiter, skipinitialspace=True, strict=True)
            try:
                yield from reader
            except csv.Error:
                raise DataError(
                    f"line {reader.line_num:,}: a quote here or above is not closed at the end of "
                    'its cell. Close it, or write a quote within a cell as "".'
                ) from None


@dataclass(frozen=True)
class BookGrid:
    path: Path
    length: int
    sheet: str
    sheets: tuple[str, ...]
    delimiter: str = ""

    @classmethod
    def open(cls, path: Path, name: str | None) -> Self:
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            with CalamineWorkbook.from_path(path) as book:
                heights = {n: book.get_sheet_by_name(n).height for n in book.sheet_names}
        except CalamineError as error:
            raise DataError(f"the workbook cannot be read ({error}). Save it again.") from None
        name = name or max(heights, key=heights.__getitem__)
        if name not in heights:
            raise DataError(f'there is no sheet "{name}". Use one of: {", ".join(heights)}.')
        return cls(path, heights[name], name, tuple(n for n in heights if heights[n]))

    def rows(self) -> Iterator[list[str]]:
        from python_calamine import CalamineWorkbook

        with CalamineWorkbook.from_path(self.path) as book:
            for row in book.get_sheet_by_name(self.sheet).to_python(skip_empty_area=False):
                yield [repr(c).removesuffix(".0") if type(c) is float else str(c) for c in row]


def open_grid(source: Source) -> TextGrid | BookGrid:
    path = Path(source.path)
    is_book = path.suffix.lower() in WORKBOOKS
    most = MAX_WORKBOOK_BYTES if is_book else MAX_DATA_BYTES
    if not path.is_file():
        raise DataError(f"there is no such file in {path.absolute().parent}. Check the path.")
    if path.stat().st_size > most:
        raise DataError(f"the file is past the limit of {most // 10**6:,} MB. Use a part of it.")
    return BookGrid.open(path, source.sheet) if is_book else TextGrid.open(path)


def _count_lines(path: Path) -> int:
    feeds = returns = 0
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
            if max(feeds, returns) > MAX_DATA_ROWS + 1:
                raise DataError(
                    f"it is past the limit of {MAX_DATA_ROWS:,} rows. Use a part of it."
                )
    return max(feeds, returns) + 1


def _split_at_tabs(line: str) -> list[str]:
    cells = line.rstrip("\r\n").split("\t")
    if '"' not in line:
        return cells
    return [m[1].replace('""', '"') if (m := _WHOLLY_QUOTED.fullmatch(c)) else c for c in cells]
