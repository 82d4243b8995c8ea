"""A Parquet file as rows of text."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from regretlab.models.core.limits import MAX_DATA_ROWS
from regretlab.models.tables.source import DataError


@dataclass(frozen=True)
class ParquetGrid:
    path: Path
    length: int
    delimiter: str = ""
    notes: tuple[str, ...] = ()
    has_names: bool = True

    @classmethod
    def open(cls, path: Path) -> Self:
        with _opened(path) as file:
            rows = file.metadata.num_rows
        if rows > MAX_DATA_ROWS:
            raise DataError(f"it is past the limit of {MAX_DATA_ROWS:,} rows. Use a part of it.")
        return cls(path, rows + 2)

    def rows(self) -> Iterator[list[str]]:
        with _opened(self.path) as file:
            # pandas gives this name to an index that has none.
            yield ["" if n == "__index_level_0__" else n for n in file.schema_arrow.names]
            for batch in file.iter_batches(5_000):
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    yield ["" if cell is None else str(cell) for cell in row]


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        import pyarrow.parquet
    except ModuleNotFoundError:
        raise DataError(
            'Parquet needs pyarrow. Install "regretlab[parquet]" with Python, or save it as CSV.'
        ) from None
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            yield file
    except (pyarrow.ArrowException, OverflowError) as error:
        raise DataError(f"it cannot be read as Parquet ({error}). Save it again.") from None
