"""Guesses at what a file holds, and at the role of each column, from its first rows."""

import re
from collections.abc import Collection
from itertools import pairwise
from math import log
from statistics import fmean
from typing import Any

from regretlab.models.core.limits import MAX_LABELS
from regretlab.models.tables import cells
from regretlab.models.tables.dates import is_date
from regretlab.models.tables.sheet import Sheet

_WORDS = {
    "arm": "arm action variant variation treatment item group version option choice ad",
    "reward": "reward click clicked converted conversion improved success outcome won result score",
    "propensity": "propensity pscore probability prob p",
    "trials": "trials impressions visitors views patients shown sent n total",
    "successes": "successes wins clicks conversions improved cured",
    "target": "target actual truth observed outcome y",
    "cost": "cost loss error errors latency delay wait spend churn churned bounce bounced",
    "label": "label class spam category target y",
    "time": "date day time timestamp week month year period quarter",
    "index": "date day time timestamp week month year id index round row period step unnamed",
}


def numeric_columns(sheet: Sheet) -> list[str]:
    """Those of numbers that are not a date, an identifier or a count of the rows."""
    numeric = (n for n in sheet.names if is_numeric(sheet, n) and not _is_index(sheet, n))
    return list(sheet.prices or numeric)


def word_columns(sheet: Sheet) -> list[str]:
    """Those whose cells are a few words that repeat, such as a region or a plan."""
    words = (n for n in sheet.names if not (is_numeric(sheet, n) or _is_a_time(sheet, n)))
    return [n for n in words if 2 <= len(outcomes(sheet, n)) <= min(len(sheet.preview) / 2, 50)]


def time_column(sheet: Sheet, without: Collection[str] = ()) -> str | None:
    """One of dates, or else one of numbers that is called something like "year"."""
    free = [name for name in sheet.names if name not in without and sheet.names.count(name) == 1]
    samples = ((name, sheet.sample(name)[:20]) for name in free)
    dated = (name for name, texts in samples if sum(map(is_date, texts)) > len(texts) / 2)
    return next(dated, None) or _named("time", [n for n in free if is_numeric(sheet, n)])


def market_values(sheet: Sheet) -> str | None:
    """Whether its numbers look like "prices", which move by small steps, or like their "ratios"."""
    columns = [_numbers(sheet, name) for name in numeric_columns(sheet)]
    values = [value for column in columns for value in column]
    if sheet.prices or len(columns) < 2 or min(values) <= 0:
        return "prices" if sheet.prices else None
    steps = [abs(log(after / before)) for column in columns for before, after in pairwise(column)]
    if min(values) < 1 < max(values) <= 2 and abs(sum(map(log, values))) < 0.02 * len(values):
        return "ratios"
    # A price wanders: it ends up further from where it was than a single step takes it.
    far = [
        abs(log(after / before)) for c in columns for before, after in zip(c, c[9:], strict=False)
    ]
    wanders = steps and fmean(steps) < 0.1 and (not far or fmean(far) > 1.6 * fmean(steps))
    return "prices" if wanders and time_column(sheet) else None


def has_currency(sheet: Sheet) -> bool:
    texts = (text for name in numeric_columns(sheet) for text in sheet.sample(name)[:1])
    return any(sign in text for text in texts for sign in cells.CURRENCIES)


def outcomes(sheet: Sheet, name: str) -> list[str]:
    """The distinct values of a column."""
    return list({cells.key(text): cells.tidy(text) for text in sheet.sample(name)}.values())


def text_column(sheet: Sheet) -> str | None:
    """One whose cells run to several words and seldom repeat."""

    def words(name: str) -> float:
        distinct = set(sheet.sample(name))
        return sum(len(re.findall(r"[^\W\d]{2,}(?:\s|$)", t)) for t in distinct) / len(
            sheet.preview
        )

    return max((name for name in sheet.names if words(name) > 1.5), key=words, default=None)


def label_column(sheet: Sheet) -> str | None:
    few = [name for name in sheet.names if len(outcomes(sheet, name)) <= 2]
    several = [name for name in sheet.names if len(outcomes(sheet, name)) <= MAX_LABELS]
    worded = word_columns(sheet)[-1:]
    named = _named("label", few) or _named("label", several)
    return named or next(iter([*few[::-1], *(name for name in worded if name in several)]), None)


def guess(sheet: Sheet) -> tuple[str, dict[str, dict[str, Any]]]:
    """The likeliest of "log", "summary", "table" and "stream", and the roles for each of them."""
    names, numeric = list(sheet.names), numeric_columns(sheet)
    text, label = text_column(sheet), label_column(sheet)
    words = [name for name in names if not is_numeric(sheet, name) and name != text]
    repeating = [n for n in words if len(outcomes(sheet, n)) <= len(sheet.preview) / 2]
    # A date repeats too, and so does a reward of yes or no.
    repeating.sort(key=lambda n: (_is_a_time(sheet, n), bool(_named("reward", [n]))))
    named_arm = _named("arm", names)
    arm = named_arm or next(iter(repeating + words + names))
    others = [name for name in names if name != arm] or names
    counts = [name for name in numeric if name != arm]
    propensity = _named("propensity", counts)
    rewards = [name for name in counts if name != propensity] or others
    reward = _named("reward", others) or rewards[-1]
    trials, successes = _named("trials", counts), _named("successes", counts)
    if (
        not trials
        and len(counts) == 2
        and len(outcomes(sheet, arm)) == len(sheet.preview)
        and arm in words
    ):
        pairs = zip(*(_numbers(sheet, name, whole=True) for name in counts), strict=False)
        if all(more >= fewer >= 0 == more % 1 == fewer % 1 for more, fewer in pairs):
            trials, successes = counts
    market = market_values(sheet)
    is_plainly_a_market = market == "ratios" or (market and (sheet.prices or has_currency(sheet)))
    target = _named("target", numeric)
    target = target or (None if is_plainly_a_market else _forecast_target(sheet, numeric))
    kind = "table" if len(numeric) > 1 else "log"
    if is_plainly_a_market and not (named_arm or target):
        kind = "table"
    elif trials and successes and trials != successes:
        kind = "summary"
    elif (
        not (named_arm or _named("reward", names))
        and label
        and (label.casefold() in ("label", "class") or len(word_columns(sheet)) > 1)
    ):
        kind = "stream"
    elif named_arm or (repeating and len(numeric) <= 2 and not text):
        kind = "log"
    elif label and (
        text or len(outcomes(sheet, label)) == 2 < len(outcomes(sheet, (numeric or names)[0]))
    ):
        kind = "stream"
    return kind, {
        "log": {"arm": arm, "reward": reward, "propensity": propensity}
        | {"lower_is_better": is_a_cost(reward)},
        "summary": {"arm": arm, "trials": trials or rewards[0], "reward": successes or rewards[-1]},
        "table": {"values": "forecasts" if target else market or "rewards", "target": target},
        "stream": {"label": label or names[-1], "text": text},
        "regression": {"target": _named("target", numeric) or (numeric or names)[-1]},
    }


def is_a_cost(name: str) -> bool:
    return bool(_named("cost", [name]))


def is_numeric(sheet: Sheet, name: str) -> bool:
    sample = sheet.sample(name)[:50]
    return sum(map(cells.is_value, sample)) > len(sample) / 2


def _named(role: str, names: list[str]) -> str | None:
    parts = {name: re.split(r"[\W_]+", name.casefold()) for name in names}
    for word in _WORDS[role].split():
        if fitting := [name for name in names if word in parts[name]]:
            return min(fitting, key=len)
    return None


def _numbers(sheet: Sheet, name: str, whole: bool = False) -> list[float]:
    """Roughly: where a cell can be read two ways, `whole` takes the larger."""
    readings = [cells.read(text) for text in sheet.sample(name)[:50]]
    if whole:
        return [max(reading.point or 0.0, reading.comma or 0.0) for reading in readings]
    return [reading.point or reading.comma or 0.0 for reading in readings]


def _is_index(sheet: Sheet, name: str) -> bool:
    numbers = _numbers(sheet, name)
    steps = [after - before for before, after in pairwise(numbers)]
    whole = all(number % 1 == 0 for number in numbers)
    if _named("index", [name]) or (sheet.header_row and name == "column 1"):
        return whole or min(steps, default=0) >= 0
    return whole and len(steps) >= 3 and set(steps) == {1}


def _is_a_time(sheet: Sheet, name: str) -> bool:
    dated = (re.match(r"\d+[-/.]\d+[-/.]\d+|\d+:\d\d", text) for text in sheet.sample(name))
    return bool(_named("index", [name])) or all(dated)


def _forecast_target(sheet: Sheet, numeric: list[str]) -> str | None:
    """A first column that lies among the others and is far smoother is taken for their aim."""
    if len(numeric) < 3:
        return None
    first, *others = columns = [_numbers(sheet, name) for name in numeric]
    levels = [sum(column) / len(column) for column in columns]
    moves = [sum(abs(b - a) for a, b in pairwise(c)) for c in (first, *others)]
    typical = sorted(moves[1:])[len(others) // 2]
    among = min(levels[1:]) <= levels[0] <= max(levels[1:])
    return numeric[0] if among and moves[0] < typical / 2 else None
