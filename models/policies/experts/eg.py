"""Exponentiated gradient, also called Hedge or exponential weights (Freund and Schapire, 1997)."""

from typing import ClassVar, Literal, TypeVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats, RunsByArms
from regretlab.models.core.choosing import softmax
from regretlab.models.core.explanation import Term
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.policies.base import AnyPolicy, PolicySettings
from regretlab.models.policies.parts.weighted import LearningRate, WeightedPolicy, loss_term


class ExponentialSettings(PolicySettings):
    family: ClassVar[str] = "Experts"
    needs_full_feedback: ClassVar[bool] = True
    eta: LearningRate = Field(
        "auto",
        title="Learning rate η",
        description="How hard a loss cuts a weight. Auto is √(2 ln N / T).",
    )


class EGSettings(ExponentialSettings):
    """Cuts each expert's weight when it loses, and follows one drawn by weight."""

    title: ClassVar[str] = "EG"
    kind: Literal["eg"] = "eg"

    def build(self, task: Task) -> AnyPolicy:
        return EG(self, task)


S = TypeVar("S", bound=ExponentialSettings, covariant=True)


class EG(WeightedPolicy[S]):
    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        tuned = float(np.sqrt(2 * np.log(task.arms) / task.horizon))
        self.eta = tuned if settings.eta == "auto" else settings.eta

    def chances(self) -> RunsByArms:
        return softmax(self.log_weights)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        """w ← w · exp(η(r − 1)) for every expert."""
        assert feedback.all_rewards is not None
        self.log_weights[feedback.runs] += self.eta * (feedback.all_rewards - 1)

    def formula(self) -> str:
        return rf"w = e^{{−η · loss}} \quad chance = \frac{{w}}{{Σ w}} \quad η = {self.eta:.4g}"

    def working(self, log_weights: Floats) -> tuple[Term, ...]:
        return (*loss_term("loss", log_weights, self.eta), *super().working(log_weights))
