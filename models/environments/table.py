"""A user's table of experts, played a row at a time."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import Arms
from regretlab.models.core.declarations import Offers
from regretlab.models.core.protocol import Context, Payout
from regretlab.models.environments.base import (
    OF_EXPERTS,
    Environment,
    Rehearse,
    Venue,
)
from regretlab.models.environments.columns import WorldColumn
from regretlab.models.environments.from_file import FileSettings
from regretlab.models.tables.experts_table import ExpertsTable, TableSource


class TableRows(Environment):
    def __init__(self, settings: "TableSettings") -> None:
        self._settings = settings

    def pay(
        self, context: Context, arms: Arms, luck: np.random.Generator, rehearse: Rehearse
    ) -> Payout:
        row = self._settings.experts_table.rewards[context.round - 1 : context.round]
        return Payout(row.repeat(len(arms), axis=0), expected=row)


class TableSettings(FileSettings, TableSource):
    """A column of your file for each expert, and a row for each round."""

    title: ClassVar[str] = "Your table"
    noun: ClassVar[str] = "expert"
    usual_policies: ClassVar[tuple[str, ...]] = ("follow-the-leader", "eg", "fixed-share", "exp3")
    kind: Literal["table"] = "table"

    @property
    def experts_table(self) -> ExpertsTable:
        table: ExpertsTable = self._data()
        return table

    @property
    def length(self) -> int:
        return len(self.experts_table.rewards)

    @property
    def offers(self) -> Offers:
        return replace(OF_EXPERTS, views=("units", "weights", "recent"))

    def panel_columns(self, names: WorldColumn, played: int, rounds: int) -> list[WorldColumn]:
        table = self.experts_table
        means = [f"{mean:.5g}" for mean in table.scale.value(table.rewards.mean(axis=0))]
        return [names, WorldColumn(f"Mean {table.unit.split()[-1]}", means)]

    def build(self, venue: Venue) -> Environment:
        return TableRows(self)
