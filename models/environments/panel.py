"""A panel of experts, each of whom calls "up" or "down" every round."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Arms, RunsByArms
from regretlab.models.core.limits import MAX_ARMS
from regretlab.models.core.protocol import Context, Payout
from regretlab.models.environments.base import Environment, EnvironmentSettings, Rehearse, Venue
from regretlab.models.environments.experts import (
    AnyExpert,
    Expert,
    FadingExpert,
    FixedExpert,
    ImprovingExpert,
)


class ExpertPanel(Environment):
    def __init__(self, experts: tuple[Expert, ...], horizon: int) -> None:
        self._experts = experts
        self._horizon = horizon

    def means(self, round: int, state: int = 0) -> RunsByArms:
        return np.array([[expert.accuracy_at(round, self._horizon) for expert in self._experts]])

    def pay(
        self, context: Context, arms: Arms, luck: np.random.Generator, rehearse: Rehearse
    ) -> Payout:
        accuracy = self.means(context.round)
        dice = luck.random((len(arms), len(self._experts) + 1))
        rewards = np.empty((len(arms), len(self._experts)))
        for index, expert in enumerate(self._experts):
            rewards[:, index] = expert.rewards(accuracy[0, index], dice[:, index])
        return Payout(rewards, expected=accuracy, outcome=dice[:, -1].round())


class PanelSettings(EnvironmentSettings):
    """Each round every expert calls the market up or down. Following a right call pays 1."""

    title: ClassVar[str] = "Experts"
    noun: ClassVar[str] = "expert"
    usual_feedback: ClassVar[Literal["bandit", "full"]] = "full"
    kind: Literal["experts"] = "experts"
    experts: tuple[AnyExpert, ...] = Field(
        default_factory=lambda: (FixedExpert(), ImprovingExpert(), FadingExpert()),
        min_length=2,
        max_length=MAX_ARMS,
    )

    @property
    def arm_count(self) -> int:
        return len(self.experts)

    def build(self, venue: Venue) -> Environment:
        return ExpertPanel(self.experts, venue.horizon)
