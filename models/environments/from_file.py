"""Worlds made from a user's file. Round r plays row r, and the rows set the horizon."""

from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, PrivateAttr, model_validator

from regretlab.models.arrays import Arms, Integers
from regretlab.models.data.experts_table import ExpertsTable, TableSource, read_table
from regretlab.models.data.shuffles import Shuffles
from regretlab.models.data.source import DataError, Progress, Source, unheard
from regretlab.models.data.stream import Stream, StreamSource, read_stream
from regretlab.models.environments.base import Environment, EnvironmentSettings, Rehearse, Stage
from regretlab.models.protocol import Context, Payout, Structure

#: What was read, by `reading_key`. Settings hold only the key, so that checkpoints stay small.
_READ: dict[str, Any] = {}
_MOST_KEPT = 6


def reading_key(source: Source) -> str:
    """Equal for two readings that give the same data."""
    path = Path(source.path).resolve()
    stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
    options = source.model_dump(exclude={"path", "kind", "names", "shuffle"})
    return f"{path} {stamp} {sorted(options.items())}"


def read(source: Source, progress: Progress = unheard) -> ExpertsTable | Stream:
    if isinstance(source, TableSource):
        return read_table(source, progress)
    assert isinstance(source, StreamSource)
    return read_stream(source, progress)


def remember(key: str, data: ExpertsTable | Stream) -> None:
    """Keep what was read, perhaps by another process."""
    _READ[key] = data
    if len(_READ) > _MOST_KEPT:
        del _READ[next(iter(_READ))]


class FileSettings(EnvironmentSettings, Source):
    usual_feedback: ClassVar[Literal["bandit", "full"]] = "full"
    _key: str = PrivateAttr("")

    @model_validator(mode="before")
    @classmethod
    def _has_a_full_path(cls, table: Any) -> Any:
        if isinstance(table, dict) and isinstance(table.get("path"), str | Path):
            return table | {"path": str(Path(table["path"]).resolve())}
        return table

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        self._data()
        return self

    def _data(self) -> Any:
        self._key = self._key or reading_key(self)
        if self._key not in _READ:
            try:
                remember(self._key, read(self))
            except DataError as error:
                hint = f" The key for that is {error.option}." if error.option else ""
                raise DataError(f"{error}{hint}") from None
        return _READ[self._key]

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

    def build(self, stage: Stage) -> Environment:
        return TableRows(self)


class StreamRows(Environment):
    def __init__(self, settings: "StreamSettings", stage: Stage) -> None:
        self._settings = settings
        self._runs = stage.runs
        sizes = np.full(stage.runs, settings.length)
        self._orders = Shuffles(sizes, stage.streams.generator("order"))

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

    def build(self, stage: Stage) -> Environment:
        return StreamRows(self, stage)
