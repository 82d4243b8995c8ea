"""Exp3 (Auer, Cesa-Bianchi, Freund and Schapire, 2002), in the form that estimates losses."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats, RunsByArms
from regretlab.models.core.choosing import softmax
from regretlab.models.core.explanation import Term
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Share
from regretlab.models.policies.base import AnyPolicy, PolicySettings
from regretlab.models.policies.parts.weighted import LearningRate, WeightedPolicy, loss_term


class Exp3Settings(PolicySettings):
    """EG for bandits: a loss counts for more when its arm was unlikely to be pulled."""

    title: ClassVar[str] = "Exp3"
    can_be_queued: ClassVar[bool] = True
    kind: Literal["exp3"] = "exp3"
    eta: LearningRate = Field(
        "auto",
        title="Learning rate η",
        description="How hard a loss cuts a weight. Auto is √(2 ln N / NT).",
    )
    gamma: Share = Field(
        0.0, title="Uniform share γ", description="The part of the chance that is spread evenly."
    )

    def build(self, task: Task) -> AnyPolicy:
        return Exp3(self, task)


class Exp3(WeightedPolicy[Exp3Settings]):
    verb = "pulled"

    def __init__(self, settings: Exp3Settings, task: Task) -> None:
        super().__init__(settings, task)
        tuned = float(np.sqrt(2 * np.log(task.arms) / (task.arms * task.horizon)))
        self.eta = tuned if settings.eta == "auto" else settings.eta

    def chances(self) -> RunsByArms:
        gamma, shares = self.settings.gamma, softmax(self.log_weights)
        return (1 - gamma) * shares + gamma / self.task.arms if gamma else shares

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        """Dividing by the chance that the pull had makes the estimate of the loss unbiased."""
        assert feedback.probability is not None
        loss = (1 - feedback.rewards) / feedback.probability
        self.log_weights.ravel()[feedback.cells(self.task.arms)] -= self.eta * loss

    def formula(self) -> str:
        gamma = self.settings.gamma
        share = r"\frac{w}{Σ w}"
        if gamma:
            share = rf"{1 - gamma:g} {share} + \frac{{{gamma:g}}}{{N}}"
        estimate = r"L = Σ \frac{1 − r}{chance}"
        return rf"{estimate} \quad w = e^{{−η L}} \quad chance = {share} \quad η = {self.eta:.4g}"

    def working(self, log_weights: Floats) -> tuple[Term, ...]:
        return (*loss_term("loss estimate L", log_weights, self.eta), *super().working(log_weights))
