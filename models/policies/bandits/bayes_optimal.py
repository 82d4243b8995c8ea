"""The exact solution of the two-armed Bernoulli bandit over a finite horizon (Bellman, 1956)."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.limits import MAX_EXACT_ROUNDS
from regretlab.models.core.protocol import Task
from regretlab.models.environments.changes import Era
from regretlab.models.maths.bayes_table import expected_totals
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.beliefs import BetaPolicy, BetaPriorSettings


class BayesOptimalSettings(BetaPriorSettings):
    """Plans every round that is left, and so earns the most on average over its prior."""

    title: ClassVar[str] = "Bayes-optimal"
    kind: Literal["bayes-optimal"] = "bayes-optimal"

    def objection(self, task: Task, eras: Sequence[Era]) -> str | None:
        if task.arms != 2 or task.horizon > MAX_EXACT_ROUNDS:
            return (
                f"is solved exactly, which is in reach for 2 arms and up to {MAX_EXACT_ROUNDS} "
                "rounds. Make the world that small, or use Gittins"
            )
        if any(era.feedback.longest_wait for era in eras):
            return "plans on seeing each reward at once. Remove the delay, or use Gittins"
        return None

    def build(self, task: Task) -> AnyPolicy:
        return BayesOptimal(self, task)


class BayesOptimal(BetaPolicy[BayesOptimalSettings]):
    score_name = "value"

    def scores(self, rng: np.random.Generator) -> RunsByArms:
        ones, zeros = self.ones.astype(np.intp), self.zeros.astype(np.intp)
        return expected_totals(ones, zeros, self.settings.a, self.settings.b, self.task.horizon)

    def formula(self, round: int) -> str:
        value = "value = mean · (1 + V_{win}) + (1 − mean) · V_{loss}"
        return rf"{value} \quad {self.task.horizon - round + 1} to go"
