"""Prior data: wins and losses that were seen before round 1."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeAlias

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.protocol import Task
from regretlab.models.core.settings import Whole
from regretlab.models.environments.changes import Era
from regretlab.models.policies.base import PolicySettings

Counts: TypeAlias = tuple[Annotated[Whole, Field(ge=0, le=10**9)], ...] | None


class PrimedSettings(PolicySettings):
    can_be_queued: ClassVar[bool] = True
    wins: Counts = Field(None, title="Earlier wins", description="One count for each arm.")
    losses: Counts = Field(None, title="Earlier losses", description="One count for each arm.")

    def objection(self, task: Task, eras: Sequence[Era]) -> str | None:
        for name, counts in [("wins", self.wins), ("losses", self.losses)]:
            if counts is not None and len(counts) != task.arms:
                return (
                    f"has earlier {name} for {len(counts)} arms, and the world has {task.arms}. "
                    "Give one count for each, or remove the prior data"
                )
            if counts is not None and not task.rewards.is_bounded:
                return f"has earlier {name}, which need bounded rewards. Remove the prior data"
        return super().objection(task, eras)


def earlier_results(settings: PolicySettings, task: Task) -> tuple[RunsByArms, RunsByArms]:
    """The wins and the losses that a policy starts with, as fresh arrays."""
    wins, losses = np.zeros(task.shape), np.zeros(task.shape)
    if isinstance(settings, PrimedSettings):
        wins += settings.wins or 0
        losses += settings.losses or 0
    return wins, losses
