"""When each row of a log happened, and to whom. Both are looked for without being asked."""

import re
from dataclasses import dataclass
from math import isfinite, isnan, nan

import numpy as np
import scipy

from regretlab.models.core.arrays import Floats, Integers
from regretlab.models.tables import cells, roles
from regretlab.models.tables.dates import DateOrder, is_date, moment_of
from regretlab.models.tables.sheet import Sheet

_PERIODS = {"date", "day", "week", "month", "quarter", "year", "period", "phase", "batch", "wave"}
_CLOCKS = {"time", "timestamp", "ts", "hour", "epoch", "at"}
_PEOPLE = re.compile(
    r"user|uid|customer|visitor|client|person|account|member|session|device|cookie|player|patient"
    r"|subject|student|buyer|email|^id$",
    re.IGNORECASE,
)
_TRAITS = {"feature", "type", "segment", "age", "country", "city", "group", "count", "score"}
_CLOCK = re.compile(r"[ T]\d\d?:")
_FEWEST_UNITS, _MOST_SUSPECTS = 12, 3


@dataclass(frozen=True)
class Times:
    column: str
    #: One for each row. They grow with time.
    moments: Floats
    #: How the file writes each moment, where it is a date or a word.
    names: dict[float, str]


@dataclass(frozen=True)
class Units:
    """The people, or the like, that the rows came from."""

    column: str
    #: For each row, the place of the first row of its unit.
    firsts: Integers
    #: Whether it only seems to be such a column.
    is_a_guess: bool


class TimeReader:
    """Turns a cell into a day, a number, or a word's place in the order of appearance."""

    def __init__(self, sheet: Sheet, column: str) -> None:
        self.column, sample = column, sheet.sample(column)
        self._is_dated = sum(map(is_date, sample)) > len(sample) / 2
        self._is_numeric = roles.is_numeric(sheet, column) and not self._is_dated
        fits = not any(isnan(moment_of(text)) for text in sample if is_date(text))
        self._orders: list[DateOrder] = ["day-first", "month-first"]
        if not fits:
            self._orders.reverse()
        self._known: dict[str, float] = {}

    def __call__(self, text: str) -> float:
        if self._is_numeric:
            try:
                return number if isfinite(number := float(text)) else nan
            except ValueError:
                return nan
        day = _CLOCK.split(text, 1)[0].strip()
        if day not in self._known:
            moments = (moment_of(day, order) for order in self._orders)
            place = nan if self._is_dated or not day else len(self._known)
            self._known[day] = next((moment for moment in moments if not isnan(moment)), place)
        return self._known[day]

    def times(self, moments: Floats) -> Times | None:
        """A row without a time takes that of the row above. None if all have the same."""
        is_known = ~np.isnan(moments)
        if is_known.mean() < 0.5 or not np.ptp(moments[is_known]):
            return None
        above = np.maximum.accumulate(
            np.where(is_known, np.arange(len(moments)), is_known.argmax())
        )
        names = {moment: cells.tidy(day)[:40] for day, moment in self._known.items()}
        return Times(self.column, moments[above], names)


def period_columns(sheet: Sheet, free: list[str]) -> list[str]:
    dated = [n for n in free if 2 * sum(map(is_date, texts := sheet.sample(n)[:20])) > len(texts)]
    named = [name for name in free if _is_a_period(sheet, name)]
    return list(dict.fromkeys(dated + named))[:_MOST_SUSPECTS]


def _is_a_period(sheet: Sheet, name: str) -> bool:
    """Numbers that are only called "time" may be durations, unless in order or in Unix time."""
    words = set(re.findall(r"[a-z]+", name.casefold())) - {"id", "number", "no", "test"}
    if not (words & _CLOCKS):
        return bool(words and words <= _PERIODS)
    numbers = [cells.read(text).point or 0 for text in sheet.sample(name)]
    is_in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    return any(numbers) and (min(numbers) > 1e9 or (is_in_order and words <= _CLOCKS))


def most_telling(candidates: list[Times], arms: Integers) -> Times | None:
    """Of several times, such as of signing up and of visiting, that in which the split moves."""

    def movement(times: Times) -> float:
        eighths = np.quantile(times.moments, np.arange(1, 8) / 8)
        stretches = np.unique(np.searchsorted(eighths, times.moments), return_inverse=True)[1]
        return -p_of_split(tabulate(stretches, arms))

    return max(candidates, key=movement) if len(candidates) > 1 else next(iter(candidates), None)


def tabulate(periods: Integers, arms: Integers, values: Floats | None = None) -> Floats:
    """Shape [periods, arms]: the number of rows, or else the sum of their values."""
    count = int(arms.max()) + 1
    sums = np.bincount(periods * count + arms, values, (int(periods.max()) + 1) * count)
    return sums.reshape(-1, count).astype(np.float64)


def p_of_split(rows: Floats) -> float:
    """Pearson's test of arm against period. Among many periods, a cell needs about five rows."""
    expected = np.outer(rows.sum(axis=1), rows.sum(axis=0)) / rows.sum()
    if len(rows) < 2 or (len(rows) > 8 and np.median(expected) < 5):
        return 1.0
    freedom = (len(rows) - 1) * (rows.shape[1] - 1)
    return float(scipy.special.chdtrc(freedom, ((rows - expected) ** 2 / expected).sum()))


def unit_suspects(sheet: Sheet, free: list[str]) -> list[str]:
    """Columns that are named like people, and then identifiers and those of many short words."""
    varied = [name for name in free if len(roles.outcomes(sheet, name)) >= 2]
    named = [name for name in varied if _PEOPLE.search(name)]
    worded = [
        name
        for name in varied
        if len(roles.outcomes(sheet, name)) >= 5
        and (name.casefold().endswith("id") or not roles.is_numeric(sheet, name))
    ]
    named.sort(key=lambda name: -len(roles.outcomes(sheet, name)))
    return list(dict.fromkeys(named + worded))[:_MOST_SUSPECTS]


def unit_key(text: str) -> float:
    """Two of a million people share one of these numbers with a chance of one in 20,000."""
    return hash(text) % 2**53 if (text := text.strip().casefold()) else nan


def units_of(column: str, keys: Floats, is_a_guess: bool) -> Units:
    """A row without a key is a unit of its own."""
    keys = np.where(np.isnan(keys), -1 - np.arange(len(keys)), keys)
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return Units(column, firsts[places], is_a_guess)


def seems_to_hold_units(units: Units, arms: Integers) -> bool:
    """Many values must repeat. Unless it is named like people, each must also keep to one arm."""
    count, rows = np.count_nonzero(units.firsts == np.arange(len(arms))), len(arms)
    if not _FEWEST_UNITS <= count <= 0.98 * rows:
        return False
    keeps_to_an_arm = (arms != arms[units.firsts]).sum() <= 0.05 * (rows - count)
    is_a_trait = _TRAITS.intersection(re.findall("[a-z]+", units.column.casefold()))
    return bool(keeps_to_an_arm or (_PEOPLE.search(units.column) and not is_a_trait))
