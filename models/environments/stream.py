"""A user's labelled messages, which arrive one at a time."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Arms, Integers
from regretlab.models.core.declarations import Offers
from regretlab.models.core.protocol import Context, Payout, Structure
from regretlab.models.environments.base import (
    MESSAGE_VIEWS,
    Environment,
    Rehearse,
    Venue,
)
from regretlab.models.environments.columns import WorldColumn
from regretlab.models.environments.from_file import FileSettings
from regretlab.models.maths.shuffles import Shuffles
from regretlab.models.tables.stream import Stream, StreamSource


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
    def offers(self) -> Offers:
        return Offers(
            feedback="full",
            structure=Structure(self.stream.feature_names),
            watches="nothing",
            comparators="rule",
            picture="messages",
            views=MESSAGE_VIEWS,
        )

    def panel_columns(self, names: WorldColumn, played: int, rounds: int) -> list[WorldColumn]:
        return []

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
