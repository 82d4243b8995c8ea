"""A table with a column for each expert and a row for each round."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from regretlab.models.core.arrays import Floats, Integers
from regretlab.models.core.limits import MAX_ARMS, MAX_WORLD_CELLS
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.tables import cells
from regretlab.models.tables.blendable import Blendable
from regretlab.models.tables.columns import Column, Columns, listed, shortened
from regretlab.models.tables.dates import DateOrder, is_date, runs_backwards
from regretlab.models.tables.roles import numeric_columns, time_column
from regretlab.models.tables.scale import Scale
from regretlab.models.tables.sheet import Sheet, naming
from regretlab.models.tables.source import ColumnName, DataError, Source


class TableSource(Source):
    values: Literal["rewards", "losses", "forecasts", "ratios", "prices"] = "rewards"
    #: What the forecasts aim at, and how a miss is counted.
    target: ColumnName | None = None
    error: Literal["absolute", "squared"] = "absolute"
    #: By default, every column of numbers that is not a date or an index.
    columns: tuple[ColumnName, ...] | None = None
    #: Needed only where the order of the rows depends on it.
    date_order: DateOrder | None = None

    @model_validator(mode="after")
    def _forecasts_have_a_target(self) -> Self:
        if self.values == "forecasts" and not self.target:
            raise ValueError("forecasts need a target. Name the column that they aim at")
        if self.values != "forecasts" and self.target:
            raise ValueError('only forecasts have a target. Set values = "forecasts", or remove it')
        return self


@dataclass(frozen=True)
class ExpertsTable:
    names: tuple[str, ...]
    #: Shape [rounds, experts]: in [0, 1], or for a market the logarithm of each price ratio.
    rewards: Floats
    scale: Scale
    #: What the user's own numbers are, such as "absolute error".
    unit: str
    notes: tuple[str, ...]
    #: Each row's date as the file gives it, if there are any.
    dates: tuple[str, ...] = ()
    blendable: Blendable | None = None

    def own_values(self, rounds: int) -> list[float]:
        """Each expert's mean over the rows in which it is awake, or each stock's final wealth."""
        rewards, awake = self.rewards[:rounds], np.ones(self.rewards[:rounds].shape, dtype=bool)
        if self.blendable and self.blendable.kind == "growth":
            return list(map(float, self.blendable.in_own_units(rewards.sum(axis=0), rounds)))
        if self.blendable:
            awake = ~np.isnan(self.blendable.inputs[: len(rewards)])
        means = rewards.sum(axis=0, where=awake) / np.maximum(awake.sum(axis=0), 1)
        return list(map(float, self.scale.value(means)))


def read_table(source: TableSource, progress: Progress = unheard) -> ExpertsTable:
    with naming(source):
        sheet = Sheet.open(source)
        target = [sheet.names[sheet.place_of(source.target)]] if source.target else []
        experts = source.columns or [n for n in numeric_columns(sheet) if n not in target]
        if not 2 <= len(experts) <= MAX_ARMS:
            raise DataError(
                f"a table needs 2 to {MAX_ARMS:,} columns of numbers, one for each expert, and "
                f"this has {len(experts):,}. Dates and counts of the rows are left out "
                "unless they are chosen as columns."
            )
        check_cells(sheet, len(experts))
        taken = [sheet.names[sheet.place_of(name)] for name in (*experts, *target)]
        when = time_column(sheet, without=taken)
        found = sheet.read(source, [*taken, *filter(None, [when])], progress)
        values, rows, notes = _in_order(source, found, len(taken))
        names = tuple(shortened(taken[: len(experts)]))
        dates: tuple[str, ...] = ()
        if when and is_date((column := found.columns[-1]).texts[column.codes[rows[0]]]):
            dates = tuple(_short(column.texts[code]) for code in column.codes[rows])
        if source.values == "forecasts":
            table = _of_forecasts(names, values, source.error)
        elif source.values in ("prices", "ratios"):
            table = _of_a_market(names, values, source.values == "prices")
        else:
            scale = Scale.covering(values.min(), values.max(), source.values == "losses")
            unit = "loss" if source.values == "losses" else "reward"
            table = ExpertsTable(names, scale.reward(values) + 0.0, scale, unit, tuple(scale.notes))
    if table.blendable:
        table.blendable.yardsticks(len(table.rewards))  # This may be slow, so it is done here.
    left_out = (
        [] if source.columns else [n for n in sheet.names if n not in (*taken, dates and when)]
    )
    notes = [
        *notes,
        *table.notes,
        *found.notes,
        *[f"Left out: {listed(left_out)}."] * bool(left_out),
    ]
    return replace(table, notes=tuple(notes), dates=dates[source.values == "prices" :])


def _short(date: str) -> str:
    return re.sub(r"[ T]00:00(:00)?([-+]\d\d:\d\d|Z)?$", "", cells.tidy(date))[:25]


def _in_order(
    source: TableSource, found: Columns, count: int
) -> tuple[Floats, Integers, list[str]]:
    """The first `count` columns' numbers, oldest row first, with those rows and any notes."""
    columns, is_market = found.columns[:count], source.values in ("prices", "ratios")
    may_be_blank = is_market or source.values == "forecasts"
    numbers = [found.numbers(column, may_be_blank=may_be_blank) for column in columns]
    if not is_market:
        found.leave_out_totals(numbers)
    for column, values in zip(columns, numbers, strict=True) if is_market else ():
        cause = "is not above 0, as a price or a ratio must be. Leave it blank if there is none"
        found.fault(values <= 0, partial(_complaint, column, cause), column)
    backwards, notes = False, list[str]()
    if len(found.columns) > count:
        backwards, notes = runs_backwards(found.columns[count], found.sound(), source.date_order)
    order = slice(None, None, -1 if backwards else 1)
    if source.values == "forecasts":
        has_none = np.isnan(numbers[-1][order])
        is_to_come = np.logical_and.accumulate(has_none[::-1])[::-1] & ~has_none.all()
        cause = "the target is empty, and only the newest rows may lack it. Give it a number"
        found.fault((has_none & ~is_to_come)[order], cause, columns[-1])
        found.fault(
            np.isnan(np.column_stack(numbers[:-1])).sum(axis=1) == count - 1,
            "it has no forecast at all. Give it one",
        )
    rows = np.flatnonzero(found.sound())[order]
    return np.column_stack(numbers)[rows], rows, notes


def _complaint(column: Column, cause: str, row: int) -> str:
    return f"{column.quoted(row)} {cause}"


def _of_forecasts(
    names: tuple[str, ...], values: Floats, error: Literal["absolute", "squared"]
) -> ExpertsTable:
    forecasts, truth = values[:, :-1], values[:, -1][~np.isnan(values[:, -1])]
    played, notes = forecasts[: len(truth)], []
    if len(unheard_of := np.flatnonzero(np.isnan(played).all(axis=0))):
        raise DataError(f'"{names[unheard_of[0]]}" makes no forecast. Leave that column out.')
    if sleepers := [names[expert] for expert in np.flatnonzero(np.isnan(forecasts).any(axis=0))]:
        notes.append(
            f"Blank cells count as sleep: {listed(sleepers)}. A sleeper has no weight in a blend, "
            "and whoever picks it gets the average of the others. Its own mean error leaves "
            "those rows out."
        )
    if to_come := len(forecasts) - len(truth):
        rows = "row has" if to_come == 1 else f"{to_come:,} rows have"
        notes.append(f"The last {rows} no target yet. Each blend gives its forecast there.")
    filled = np.where(np.isnan(played), np.nanmean(played, axis=1, keepdims=True), played)
    errors = np.abs(filled - truth[:, None]) ** (2 if error == "squared" else 1)
    scale = Scale.covering(0, errors.max(), lower_is_better=True)
    rewards, blendable = (
        scale.reward(errors) + 0.0,
        Blendable(error, names, forecasts, truth, scale),
    )
    notes.append(
        f"Regret is counted in rewards, which fall from 1 to 0 as the {error} error rises from 0 "
        f"to {scale.worst:.6g}."
    )
    return ExpertsTable(names, rewards, scale, f"{error} error", tuple(notes), (), blendable)


def _of_a_market(names: tuple[str, ...], values: Floats, are_prices: bool) -> ExpertsTable:
    notes = ["This is a teaching tool, and a back-test is not a forecast."]
    is_blank = np.isnan(values)
    if gaps := [names[stock] for stock in np.flatnonzero(is_blank.any(axis=0))]:
        notes.append(
            f"Some prices are missing: {listed(gaps)}. Before its first price a stock counts as "
            "cash, and in a gap it keeps its last price."
        )
    if are_prices:
        if len(values) < 2:
            raise DataError("prices need at least two rows, to give one day’s change.")
        latest = np.maximum.accumulate(np.arange(len(values))[:, None] * ~is_blank)
        prices = np.take_along_axis(values, latest, axis=0)
        values = prices[1:] / prices[:-1]
    ratios = np.nan_to_num(values, nan=1).clip(1e-100, 1e100)
    blendable = Blendable("growth", names, ratios, np.empty(0))
    return ExpertsTable(names, np.log(ratios), Scale(), "log growth", tuple(notes), (), blendable)


def check_cells(sheet: Sheet, columns: int) -> None:
    if (sheet.grid.length - sheet.above - 1) * columns > MAX_WORLD_CELLS:
        raise DataError(
            f"it is past the limit of {MAX_WORLD_CELLS:,} numbers for a world. Use fewer rows or "
            "columns."
        )
