"""A log of pulls and their rewards, from a row for each pull or from a summary of each arm."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import model_validator

from regretlab.models.core.arrays import Flags, Floats, Integers, Interval
from regretlab.models.core.limits import MAX_ARMS, MAX_DATA_ROWS
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.core.settings import Number
from regretlab.models.tables import cells
from regretlab.models.tables.columns import Column, Columns, categories, listed
from regretlab.models.tables.scale import Scale
from regretlab.models.tables.sheet import Sheet, naming
from regretlab.models.tables.source import ColumnName, DataError, Source


class LogSource(Source):
    arm: ColumnName
    #: With `trials`, the number of successes.
    reward: ColumnName
    propensity: ColumnName | None = None
    #: Makes the file a summary.
    trials: ColumnName | None = None
    #: The value of `reward` that counts as 1, where all others count as 0.
    good: str | None = None
    #: The least and the most that a reward can be. By default, those seen.
    range: tuple[Number, Number] | None = None
    lower_is_better: bool = False

    @model_validator(mode="after")
    def _options_agree(self) -> Self:
        if self.trials and (self.propensity or self.good or self.range):
            extra = "propensity" if self.propensity else "good" if self.good else "range"
            raise ValueError(
                f"--{extra} is for a log with a row for each pull, but --trials makes the file a "
                f"summary. Leave out --{extra}"
            )
        if self.good is not None and self.lower_is_better:
            raise ValueError(
                "--good and --lower-is-better cannot be combined. Leave out --lower-is-better, and "
                "give --good the outcome that you want more of"
            )
        if self.good is not None and self.range:
            raise ValueError("--good makes every reward 0 or 1. Leave out --range")
        if self.range and self.range[0] >= self.range[1]:
            raise ValueError("--range is empty. Give its lower end first")
        return self


@dataclass(frozen=True)
class Log:
    names: tuple[str, ...]
    #: One for each row, in the file's order. Rewards lie in [0, 1].
    arms: Integers
    rewards: Floats
    propensities: Floats | None = None
    scale: Scale = field(default_factory=Scale)
    is_summary: bool = False
    #: Whether the user has said what rewards can be.
    has_range: bool = False
    skipped: int = 0
    #: What was done to the file on the way in.
    notes: tuple[str, ...] = ()

    @property
    def counts(self) -> Integers:
        return np.bincount(self.arms, minlength=len(self.names))

    @cached_property
    def is_binary(self) -> bool:
        return bool(((self.rewards == 0) | (self.rewards == 1)).all())

    @cached_property
    def ends(self) -> Interval | None:
        """The least and the most that an amount is known to reach, or None for yes-or-no."""
        if self.is_binary:
            return None
        least, most = float(self.rewards.min()), float(self.rewards.max())
        return (0, 1) if self.has_range or most - least < 1e-12 else (least, most)


def read_log(source: LogSource, progress: Progress = unheard) -> Log:
    with naming(source):
        roles = [source.arm, source.reward, source.trials or source.propensity]
        found = Sheet.open(source).read(source, [role for role in roles if role], progress)
        # "NA" or "-" may well be the name of an arm.
        found.require(found.columns[0], lambda text: cells.key(text) in ("", "nan", "#n/a"))
        return _from_summary(source, found) if source.trials else _from_rows(source, found)


def _from_rows(source: LogSource, found: Columns) -> Log:
    arm, reward, *rest = found.columns
    values, notes = _values(source, found, reward)
    found.leave_out_totals([values], arm)
    if source.range:
        low, high = source.range
        cause = f"is outside the range {low:g} to {high:g}. Mend it"
        found.fault(
            (values < low) | (values > high), lambda r: f"{reward.quoted(r)} {cause}", reward
        )
    chances = None
    for column in rest:
        chances = _propensities(found, column)
    kept = found.sound()
    values = values[kept]
    scale = Scale.covering(values.min(), values.max(), source.lower_is_better)
    if source.range:
        scale = Scale(*source.range[:: -1 if source.lower_is_better else 1])
    names, arms = _arms(arm, kept)
    return Log(
        names,
        arms,
        scale.reward(values),
        None if chances is None else chances[kept],
        scale,
        has_range=bool(source.range),
        skipped=found.skipped,
        notes=(*found.notes, *notes, *scale.notes),
    )


def _propensities(found: Columns, column: Column) -> Floats:
    chances = found.numbers(column)
    cause = "cannot be the chance of a pull that was made. Use more than 0 and at most 1"
    found.fault((chances < 1e-100) | (chances > 1), lambda r: f"{column.quoted(r)} {cause}", column)
    return chances


def _values(source: LogSource, found: Columns, reward: Column) -> tuple[Floats, list[str]]:
    # Beside a single number, as in "no" and "sale", a word is an outcome and not a slip.
    few = reward.texts if len(reward.texts) < 50 else []
    values = {cells.read(text) for text in few if cells.is_value(text)}
    words = [text for text in few if not (cells.is_value(text) or cells.is_missing(text))]
    is_worded = not any(map(cells.is_value, reward.texts)) or (words and len(values) == 1)
    if source.good is None and not is_worded:
        return found.numbers(reward), []
    found.require(reward)
    filled = ~np.array(list(map(cells.is_missing, reward.texts)))[reward.codes]
    if not filled.any():
        return np.zeros(len(filled)), []
    kinds, _ = categories(reward, filled)
    good = np.array([cells.key(text) == cells.key(source.good or "") for text in reward.texts])
    if source.good is None or not good.any():
        missed = "" if source.good is None else f', and no "{source.good}"'
        raise DataError(
            f'column "{reward.name}" holds {listed(kinds)}{missed}. '
            "Say which of these is the good one.",
            "good",
            kinds[:50],
        )
    others = [kind for kind in kinds if cells.key(kind) != cells.key(source.good)]
    note = f'"{source.good}" counts as 1' + (f", and {listed(others)} as 0." if others else ".")
    return good[reward.codes] * 1.0, [note]


def _from_summary(source: LogSource, found: Columns) -> Log:
    arm, *counted = found.columns
    wins, trials = (_counts(found, column) for column in counted)
    found.leave_out_totals([wins, trials], arm)
    found.fault(wins > trials, "there are more successes than trials. Mend it", counted[0])
    kept = found.sound() & (trials > 0)
    if trials[kept].sum() > MAX_DATA_ROWS:
        raise DataError(
            f"the trials add up to more than the limit of {MAX_DATA_ROWS:,}. Use fewer."
        )
    names, arms = _arms(arm, kept)
    sizes = np.column_stack([wins, trials - wins])[kept].astype(np.intp).ravel()
    values = np.tile([1.0, 0.0], len(arms)).repeat(sizes)
    scale = Scale.covering(0, 1, source.lower_is_better)
    untried = ["Arms with no trials are left out."] * bool((trials == 0).any())
    return Log(
        names,
        arms.repeat(2).repeat(sizes),
        scale.reward(values),
        scale=scale,
        is_summary=True,
        skipped=found.skipped,
        notes=(*found.notes, *untried, *scale.notes),
    )


def _counts(found: Columns, column: Column) -> Floats:
    counts = found.numbers(column, whole=True)
    bad = (counts < 0) | (counts % 1 > 0)
    found.fault(bad, lambda row: f"{column.quoted(row)} is not a count. Use a whole number", column)
    return counts


def _arms(column: Column, kept: Flags) -> tuple[tuple[str, ...], Integers]:
    names, arms = categories(column, kept)
    if not 2 <= len(names) <= MAX_ARMS:
        count = f"{len(names):,} arms" if len(names) != 1 else f"only {listed(names)}"
        raise DataError(
            f'column "{column.name}" holds {count}. Choose one with 2 to {MAX_ARMS:,} arms.'
        )
    return tuple(names), arms
