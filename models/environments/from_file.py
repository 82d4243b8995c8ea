"""Worlds made from a user's file. Round r plays row r, and the rows set the horizon."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, PrivateAttr, model_validator

from regretlab.models.core.arrays import Arms, Integers
from regretlab.models.core.protocol import Context, Payout, Structure
from regretlab.models.environments.base import Environment, EnvironmentSettings, Rehearse, Venue
from regretlab.models.maths.shuffles import Shuffles
from regretlab.models.tables.experts_table import ExpertsTable, TableSource
from regretlab.models.tables.reading import Reading, read, reusing
from regretlab.models.tables.source import DataError, Source
from regretlab.models.tables.stream import Stream, StreamSource
from regretlab.resources import SAMPLE_FOLDER

#: A path that begins so names one of the program's samples, whose folder moves with the program.
SAMPLE_PREFIX = "sample:"


class FileSettings(EnvironmentSettings, Source):
    usual_feedback: ClassVar[Literal["bandit", "full"]] = "full"
    _reading: Reading | None = PrivateAttr(None)

    @model_validator(mode="before")
    @classmethod
    def _has_a_full_path(cls, table: Any) -> Any:
        if not (isinstance(table, Mapping) and isinstance(path := table.get("path"), str | Path)):
            return table
        if str(path).startswith(SAMPLE_PREFIX):
            path = SAMPLE_FOLDER / str(path).removeprefix(SAMPLE_PREFIX)
        return {**table, "path": str(Path(path).resolve())}

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        self._data()
        return self

    def _data(self) -> Any:
        return self.reading.data

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            try:
                self._reading = read(self)
            except DataError as error:
                hint = f" The key for that is {error.option}." if error.option else ""
                raise DataError(f"{error}{hint}") from None
        return self._reading

    def edited(self, **values: Any) -> Self:
        with reusing([self.reading]):
            return super().edited(**values)

    @property
    def arm_count(self) -> int:
        return len(self.usual_names)

    @property
    def usual_names(self) -> tuple[str, ...]:
        return tuple(self._data().names)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._data().notes)


class TableRows(Environment):
    def __init__(self, settings: "TableSettings") -> None:
        self._settings = settings

    def pay(
        self, context: Context, arms: Arms, luck: np.random.Generator, rehearse: Rehearse
    ) -> Payout:
        row = self._settings.table.rewards[context.round - 1 : context.round]
        return Payout(row.repeat(len(arms), axis=0), expected=row)


class TableSettings(FileSettings, TableSource):
    """A column of your file for each expert, and a row for each round."""

    title: ClassVar[str] = "Your table"
    noun: ClassVar[str] = "expert"
    usual_policies: ClassVar[tuple[str, ...]] = ("follow-the-leader", "eg", "fixed-share", "exp3")
    kind: Literal["table"] = "table"

    @property
    def table(self) -> ExpertsTable:
        table: ExpertsTable = self._data()
        return table

    @property
    def length(self) -> int:
        return len(self.table.rewards)

    def build(self, venue: Venue) -> Environment:
        return TableRows(self)


class StreamRows(Environment):
    def __init__(self, settings: "StreamSettings", venue: Venue) -> None:
        self._settings = settings
        self._runs = venue.runs
        sizes = np.full(venue.runs, settings.length)
        self._orders = Shuffles(sizes, venue.streams.generator("order"))

    def observe(self, round: int, luck: np.random.Generator, rehearse: Rehearse) -> Context:
        features = self._settings.stream.features[self._rows(round)]
        return Context(round, features=features.astype(np.float64))

    def pay(
        self, context: Context, arms: Arms, luck: np.random.Generator, rehearse: Rehearse
    ) -> Payout:
        stream, rows = self._settings.stream, self._rows(context.round)
        rewards = np.eye(2)[stream.labels[rows]]
        best = (stream.best_calls[rows] == stream.labels[rows])[:, None] * 1.0
        return Payout(rewards, rewards, comparators=best, comparators_drawn=best, messages=rows)

    def _rows(self, round: int) -> Integers:
        if not self._settings.shuffle:
            return np.full(self._runs, round - 1)
        return self._settings.stream.mixed[self._orders.place(slice(None), round - 1)]


class StreamSettings(FileSettings, StreamSource):
    """The rows of your file arrive one at a time. A right call of the label pays 1."""

    title: ClassVar[str] = "Your stream"
    noun: ClassVar[str] = "label"
    usual_policies: ClassVar[tuple[str, ...]] = ("logistic-regression", "perceptron", "train-once")
    kind: Literal["stream"] = "stream"
    shuffle: bool = Field(
        False, title="Shuffle the rows", description="Each run meets them in an order of its own."
    )

    @property
    def stream(self) -> Stream:
        stream: Stream = self._data()
        return stream

    @property
    def length(self) -> int:
        return len(self.stream.labels)

    @property
    def structure(self) -> Structure:
        return Structure(self.stream.feature_names)

    @property
    def notes(self) -> tuple[str, ...]:
        warning = (
            "The file is sorted by label, so repeating the last label looks clever. Shuffle it."
        )
        return (warning,) * (self.stream.is_sorted and not self.shuffle) + self.stream.notes

    def describe(self, message: int) -> str:
        return self.stream.shown[message]

    def build(self, venue: Venue) -> Environment:
        return StreamRows(self, venue)
