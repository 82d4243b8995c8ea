"""A user's file as rows of text, whatever its format."""

from pathlib import Path
from typing import TypeAlias

from regretlab.models.core.limits import MAX_DATA_BYTES, MAX_WORKBOOK_BYTES
from regretlab.models.tables.book_grid import BookGrid
from regretlab.models.tables.parquet_grid import ParquetGrid
from regretlab.models.tables.source import DataError, Source
from regretlab.models.tables.text_grid import TextGrid

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
Grid: TypeAlias = TextGrid | BookGrid | ParquetGrid


def checked_path(source: Source) -> Path:
    """Refuses a file that is missing or too large, without reading it."""
    path = Path(source.path)
    most = MAX_WORKBOOK_BYTES if path.suffix.lower() in WORKBOOKS else MAX_DATA_BYTES
    if not path.is_file():
        raise DataError(f"there is no such file in {path.absolute().parent}. Check the path.")
    if path.stat().st_size > most:
        raise DataError(f"the file is past the limit of {most // 10**6:,} MB. Use a part of it.")
    return path


def open_grid(source: Source) -> Grid:
    path = checked_path(source)
    if path.suffix.lower() in WORKBOOKS:
        return BookGrid.open(path, source.sheet)
    if path.suffix.lower() in (".parquet", ".pq"):
        return ParquetGrid.open(path)
    return TextGrid.open(path, source.encoding)
