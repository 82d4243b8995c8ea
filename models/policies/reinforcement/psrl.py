"""Posterior sampling for reinforcement learning (Osband, Russo and Van Roy, 2013)."""

from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.core.protocol import Task
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.episodic import EpisodicSettings, PlanningPolicy


class PSRLSettings(EpisodicSettings):
    """Draws a plausible world before each episode, and plays as if it were the real one."""

    title: ClassVar[str] = "PSRL"
    kind: Literal["psrl"] = "psrl"

    def build(self, task: Task) -> AnyPolicy:
        return PSRL(self, task)


class PSRL(PlanningPolicy[PSRLSettings]):
    source = " in the world drawn for this episode"

    def model(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Rewards have a Beta(1, 1) prior; transitions a Dirichlet prior worth one step in all."""
        rewards = rng.beta(1 + self.rewards, 1 + self.visits - self.rewards)
        gammas = rng.standard_gamma(self.moves + 1 / self.visits.shape[1])
        return rewards, gammas / gammas.sum(axis=3, keepdims=True)

    def formula(self) -> str:
        return r"r ~ Beta \quad P ~ Dirichlet \quad Q = r + Σ P max Q_{next}"
