"""JSON lines as rows of text: each line holds one object, whose keys are the columns."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from regretlab.models.tables.source import DataError

#: The columns are the keys that so many first lines have.
_LINES_FOR_KEYS = 5_000
# Numbers stay as they were written.
_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode


def json_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """The keys come first, as a header. A key within an object is named like "user.age"."""
    records = (_record(line, number) for number, line in enumerate(lines, 1))
    first = list(islice(records, _LINES_FOR_KEYS))
    keys = list(dict.fromkeys(chain.from_iterable(first)))
    yield keys
    for record in chain(first, records):
        yield [record.get(key, "") for key in keys]


def _record(line: str, number: int) -> dict[str, str]:
    try:
        record = _decode(line) if line.strip() else {}
        if isinstance(record, dict):
            return dict(_flattened(record, ""))
    except (ValueError, RecursionError):
        pass
    raise DataError(
        f"line {number:,} is not one whole JSON object. Give each object a line of its own, with "
        "no brackets or commas between them."
    )


def _flattened(record: dict[Any, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict | list):
            inner = value if isinstance(value, dict) else dict(enumerate(value))
            yield from _flattened(inner, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", "" if value is None else str(value)
