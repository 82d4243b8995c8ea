"""Fixed share (Herbster and Warmuth, 1998), in the form that shares with every expert alike."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats
from regretlab.models.core.choosing import softmax
from regretlab.models.core.explanation import Term
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Auto, Share
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.experts.eg import EG, ExponentialSettings


class FixedShareSettings(ExponentialSettings):
    """EG that hands a little weight back to every expert, so a fallen one can recover."""

    title: ClassVar[str] = "Fixed share"
    kind: Literal["fixed-share"] = "fixed-share"
    alpha: Share | Auto = Field(
        "auto",
        title="Share α",
        description="The part of the weight spread evenly each round. Auto is 1/T.",
    )

    def build(self, task: Task) -> AnyPolicy:
        return FixedShare(self, task)


class FixedShare(EG[FixedShareSettings]):
    @property
    def alpha(self) -> float:
        return 1 / self.task.horizon if self.settings.alpha == "auto" else self.settings.alpha

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        super().learn(feedback, rng)
        if self.alpha:
            shares = softmax(self.log_weights[feedback.runs])
            shared = (1 - self.alpha) * shares + self.alpha / self.task.arms
            self.log_weights[feedback.runs] = np.log(shared)

    def formula(self) -> str:
        update = r"w ← (1 − α) \frac{w e^{η(r − 1)}}{Σ w e^{η(r − 1)}} + \frac{α}{N}"
        return rf"{update} \quad η = {self.eta:.4g} \quad α = {self.alpha:.3g}"

    def working(self, log_weights: Floats) -> tuple[Term, ...]:
        return (Term("ln w", log_weights),)
