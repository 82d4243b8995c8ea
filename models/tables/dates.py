"""Dates as people write them, and the order in which they put a table's rows."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Literal, TypeAlias

import numpy as np

from regretlab.models.core.arrays import Flags, Floats
from regretlab.models.tables import cells
from regretlab.models.tables.columns import Column
from regretlab.models.tables.source import DataError

DateOrder: TypeAlias = Literal["day-first", "month-first"]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[ T,]+(\d\d?):(\d\d)(?::(\d\d)[.\d]*)? ?([ap]m)?[ \w+:-]*$", re.IGNORECASE)


def moment_of(text: str, order: DateOrder = "day-first") -> float:
    """In days from the year 1, or NaN for text that is no date."""
    text, day_share = cells.tidy(text), 0.0
    if time := _TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4].lower() == "pm") if time[4] else int(time[1])
        day_share = (hour * 3_600 + int(time[2]) * 60 + int(time[3] or 0)) / 86_400
        text = text[: time.start()]
    text = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text)
    numbers, words = re.findall(r"\d+", text), re.findall(r"[^\W\d]{3,}", text.casefold())
    named = [str(_MONTHS.index(word[:3]) + 1) for word in words if word[:3] in _MONTHS]
    if named and len(numbers) in (1, 2):
        year, day = [*numbers, "1"][:2] if len(numbers[0]) == 4 else ["1", *numbers][:-3:-1]
        month = named[0]
    elif re.fullmatch(r"\d{4}(-\d\d|([-/.])\d\d?\2\d\d?)", text):
        year, month, day = [*numbers, "1"][:3]
    elif re.fullmatch(r"\d\d?([-/.]) ?\d\d?\1 ?(\d\d){1,2}", text):
        day, month, year = numbers if order == "day-first" else (numbers[1], numbers[0], numbers[2])
    else:
        return np.nan
    century = 0 if len(year) > 2 else 2_000 if int(year) < 69 else 1_900
    with suppress(ValueError, OverflowError):
        return datetime(century + int(year), int(month), int(day)).toordinal() + day_share
    return np.nan


def is_date(text: str) -> bool:
    return not (np.isnan(moment_of(text)) and np.isnan(moment_of(text, "month-first")))


def readings_of(column: Column, rows: Flags, order: DateOrder | None) -> list[Floats]:
    """Each way in which all these rows can be read as dates, or else as numbers such as years."""
    orders: list[DateOrder] = [order] if order else ["day-first", "month-first"]
    codes, found = column.codes[rows], []
    for each in orders if is_date(column.texts[codes[0]]) else ():
        found.append(np.array([moment_of(text, each) for text in column.texts])[codes])
    if not found:
        found.append(np.array([cells.read(text).point for text in column.texts], float)[codes])
    return [moments for moments in found if not np.isnan(moments).any()]


def runs_backwards(column: Column, rows: Flags, order: DateOrder | None) -> tuple[bool, list[str]]:
    """Whether the newest row comes first, and what to tell the user. Raises `DataError`."""
    steps = [np.diff(moments) for moments in readings_of(column, rows, order)]
    backwards = [bool((step <= 0).all() and step.any()) for step in steps]
    if any(backwards) and not all(backwards):
        first = column.quoted(int(rows.argmax()))
        raise DataError(
            f'the dates in "{column.name}", such as {first}, can be read with the day first or '
            "the month first, and that decides the order of the rows. Say which it is.",
            "date_order",
        )
    if any(backwards):
        return True, ["The file runs from newest to oldest, so it is played in date order."]
    if any((step >= 0).all() for step in steps):
        return False, []
    trouble = "are not in order" if steps else "cannot all be read"
    return False, [f'The dates in "{column.name}" {trouble}, so rows play in the file’s order.']
