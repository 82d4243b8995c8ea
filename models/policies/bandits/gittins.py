"""The Gittins index policy (Gittins and Jones, 1974)."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.protocol import Task
from regretlab.models.core.settings import Number
from regretlab.models.maths.gittins_table import gittins_index
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.beliefs import BetaPolicy, BetaPriorSettings
from regretlab.models.policies.parts.prior import PrimedSettings


class GittinsSettings(BetaPriorSettings, PrimedSettings):
    """Earns the most discounted reward on average over its prior, yet may miss the best arm."""

    title: ClassVar[str] = "Gittins"
    kind: Literal["gittins"] = "gittins"
    gamma: Annotated[Number, Field(ge=0.01, le=0.99)] = Field(
        0.9,
        title="Discount γ",
        description="What the next round is worth beside this one. The index is within 0.0002 for "
        "an arm with up to 200 rewards, and is extrapolated beyond.",
    )

    def build(self, task: Task) -> AnyPolicy:
        return Gittins(self, task)


class Gittins(BetaPolicy[GittinsSettings]):
    score_name = "index"

    def scores(self, rng: np.random.Generator) -> RunsByArms:
        prior = self.settings
        return gittins_index(self.ones, self.zeros, prior.a, prior.b, prior.gamma)

    def formula(self, round: int) -> str:
        index = r"index = max_{τ} \frac{E Σ_{k < τ} γ^{k} r_{k}}{E Σ_{k < τ} γ^{k}}"
        return rf"{index} \quad τ: when to give up \quad γ = {self.settings.gamma:g}"
