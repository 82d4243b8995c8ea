"""A file of CSV, TSV or JSON lines, perhaps gzipped, as rows of text."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import IO, Self, TextIO, cast

from regretlab.models.core.limits import MAX_CELL_CHARACTERS, MAX_DATA_BYTES, MAX_DATA_ROWS
from regretlab.models.tables.json_lines import json_rows
from regretlab.models.tables.source import DataError

#: These are told from the bytes. A file in any other encoding must have it named.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251"
_NAME_THE_ENCODING = 'Save it from your spreadsheet as "CSV UTF-8", or name its encoding.'
_WHOLLY_QUOTED = re.compile(r' *"((?:[^"]|"")*)" *')


@dataclass(frozen=True)
class TextGrid:
    path: Path
    #: The number of lines, which a cell that holds a line break makes more than the rows.
    length: int
    encoding: str
    delimiter: str
    #: Says so if the encoding is only a guess.
    notes: tuple[str, ...]
    #: Whether its first row is known to name the columns, as it is for JSON lines.
    has_names: bool = False

    @classmethod
    def open(cls, path: Path, named: str | None) -> Self:
        """`named` is the encoding, if the user has given one."""
        # Importing these takes a third of a second, which most starts can do without.
        import chardet
        from clevercsv import Detector

        length = _count_lines(path)
        with _bytes_of(path) as stored:
            encoding = (
                named
                or chardet.detect(
                    content := stored.read(),
                    max_bytes=len(content) + 1,
                    include_encodings=_ENCODINGS.split(),
                    no_match_encoding=None,
                )["encoding"]
            )
        if encoding is None:
            raise DataError(
                f"this is not text in an encoding that can be told. {_NAME_THE_ENCODING}",
                "encoding",
            )
        with _opened(path, encoding) as file:
            lines = (line.rstrip("\r\n") for line in islice(file, 60) if line.strip())
            head = "\n".join(lines)[:20_000]
        if not head:
            raise DataError("the file is empty. Check that it is the right one.")
        guess = (
            f"The file is not UTF-8, and was read as {encoding}. If any letters look wrong, save "
            'it as "CSV UTF-8" or name its encoding.'
        )
        notes = (guess,) if not named and encoding.startswith("Windows") else ()
        if re.match(r'\s*\[?\s*\{\s*"', head):
            return cls(path, length + 1, encoding, "", notes, has_names=True)
        dialect = Detector().detect(head.replace("\0", "") + "\n", delimiters=list(",;\t|"))
        return cls(path, length, encoding, (dialect and dialect.delimiter) or ",", notes)

    def rows(self) -> Iterator[list[str]]:
        """Between tabs, a quote is text unless it encloses the whole cell, as in a message."""
        with _opened(self.path, self.encoding) as file:
            if self.has_names:
                yield from json_rows(file)
                return
            if self.delimiter == "\t":
                yield from map(_split_at_tabs, file)
                return
            csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
            reader = csv.reader(file, delimiter=self.delimiter, skipinitialspace=True, strict=True)
            last_whole_line = 0
            try:
                for row in reader:
                    last_whole_line = reader.line_num
                    yield row
            except csv.Error as error:
                cause = _cause(error, one_line=reader.line_num == last_whole_line + 1)
                raise DataError(f"line {last_whole_line + 1:,}: {cause}") from None


@contextmanager
def _bytes_of(path: Path) -> Iterator[IO[bytes]]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise DataError("it is not a whole gzip file. Fetch it again, or unpack it.") from None


@contextmanager
def _opened(path: Path, encoding: str) -> Iterator[TextIO]:
    """The text, from after any byte-order mark."""
    try:
        with _bytes_of(path) as stored, TextIOWrapper(stored, encoding, newline="") as file:
            if file.read(1) != "\ufeff":
                file.seek(0)
            yield file
    except UnicodeError:
        advice = 'Save it from your spreadsheet as "CSV UTF-8", or name another encoding.'
        raise DataError(f"this is not {encoding} text. {advice}", "encoding") from None


def _cause(error: csv.Error, one_line: bool) -> str:
    """A quote that is never closed swallows the lines below, and so makes a long cell too."""
    if one_line and "limit" in str(error):
        return f"a cell is past the limit of {MAX_CELL_CHARACTERS:,} characters. Shorten it."
    if one_line and "expected after" in str(error):
        return 'a cell goes on after its closing quote. Write a quote within a cell as "".'
    return 'a quote is not closed at the end of its cell. Close it, or write it as "" in quotes.'


def _count_lines(path: Path) -> int:
    feeds = returns = 0
    with _bytes_of(path) as file:
        while block := file.read(1 << 22):
            if file.tell() > MAX_DATA_BYTES:
                limit = f"{MAX_DATA_BYTES // 10**6:,} MB"
                raise DataError(f"unpacked, it is past the limit of {limit}. Use a part of it.")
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
