"""A table with a column for each expert and a row for each round."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from regretlab.models.core.arrays import Floats
from regretlab.models.core.limits import MAX_ARMS, MAX_WORLD_CELLS
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.tables.columns import listed, shortened
from regretlab.models.tables.roles import numeric_columns
from regretlab.models.tables.scale import Scale
from regretlab.models.tables.sheet import Sheet, naming
from regretlab.models.tables.source import ColumnName, DataError, Source


class TableSource(Source):
    values: Literal["rewards", "losses", "forecasts"] = "rewards"
    #: What the forecasts aim at, and how a miss is counted.
    target: ColumnName | None = None
    error: Literal["absolute", "squared"] = "absolute"
    #: By default, every column of numbers that is not a date or an index.
    columns: tuple[ColumnName, ...] | None = None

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
    #: Shape [rounds, experts], in [0, 1].
    rewards: Floats
    scale: Scale
    #: What the user's own numbers are, such as "absolute error".
    unit: str
    notes: tuple[str, ...]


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
        found = sheet.read(source, [*experts, *target], progress)
        numbers = [found.numbers(column) for column in found.columns]
        found.leave_out_totals(numbers)
        values = np.column_stack(numbers)[found.sound()]
    unit = {"rewards": "reward", "losses": "loss"}.get(source.values, f"{source.error} error")
    if target:
        values = np.abs(values[:, :-1] - values[:, -1:]) ** (2 if source.error == "squared" else 1)
    scale = Scale.covering(0 if target else values.min(), values.max(), source.values != "rewards")
    used = [column.name for column in found.columns]
    left_out = [] if source.columns else [name for name in sheet.names if name not in used]
    notes = [*scale.notes, *found.notes, *[f"Left out: {listed(left_out)}."] * bool(left_out)]
    names = tuple(shortened(used[: len(experts)]))
    return ExpertsTable(names, scale.reward(values) + 0.0, scale, unit, tuple(notes))


def check_cells(sheet: Sheet, columns: int) -> None:
    if (sheet.grid.length - sheet.above - 1) * columns > MAX_WORLD_CELLS:
        raise DataError(
            f"it is past the limit of {MAX_WORLD_CELLS:,} numbers for a world. Use fewer rows or "
            "columns."
        )
