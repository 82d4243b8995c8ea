"""Planning with a bonus, after UCBVI (Azar, Osband and Munos, 2017), with a far smaller bonus."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats
from regretlab.models.core.protocol import Task
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.episodic import EpisodicSettings, PlanningPolicy


class OptimisticSettings(EpisodicSettings):
    """Plans as if the actions that it has seldom tried paid well."""

    title: ClassVar[str] = "Optimistic"
    kind: Literal["optimistic"] = "optimistic"
    scale: Annotated[Number, Field(ge=0, le=100)] = Field(
        1.0, title="Bonus scale", description="An action tried n times gets this over √n."
    )

    def build(self, task: Task) -> AnyPolicy:
        return Optimistic(self, task)


class Optimistic(PlanningPolicy[OptimisticSettings]):
    source = " with its bonuses"

    def model(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """An untried action is taken to pay 1 and stay put, the best that any could do."""
        n, untried = np.maximum(self.visits, 1), self.visits == 0
        hopeful = np.minimum(self.rewards / n + self.settings.scale / np.sqrt(n), 1)
        stay = np.eye(self.visits.shape[1])[:, None, :]
        return np.where(untried, 1, hopeful), np.where(
            untried[..., None], stay, self.moves / n[..., None]
        )

    def formula(self) -> str:
        scale = self.settings.scale
        return rf"Q = min(1, mean + \frac{{{scale:g}}}{{\sqrt{{n}}}}) + Σ P max Q_{{next}}"
