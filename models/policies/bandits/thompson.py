"""Thompson sampling (Thompson, 1933), for rewards in [0, 1] as in Agrawal and Goyal (2012)."""

from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.protocol import Task
from regretlab.models.maths.beta_draws import draw_beta
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.beliefs import BetaPolicy, BetaPriorSettings
from regretlab.models.policies.parts.prior import PrimedSettings


class ThompsonSettings(BetaPriorSettings, PrimedSettings):
    """Draws a plausible mean for each arm from its posterior, and pulls the highest."""

    title: ClassVar[str] = "Thompson"
    kind: Literal["thompson"] = "thompson"

    def build(self, task: Task) -> AnyPolicy:
        return Thompson(self, task)


class Thompson(BetaPolicy[ThompsonSettings]):
    score_name = "draw"
    draws = True

    def scores(self, rng: np.random.Generator) -> RunsByArms:
        return draw_beta(self.settings.a + self.ones, self.settings.b + self.zeros, rng)

    def formula(self, round: int) -> str:
        return f"draw ~ Beta({self.settings.a:g} + ones, {self.settings.b:g} + zeros)"
