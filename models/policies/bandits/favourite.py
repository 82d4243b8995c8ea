"""A policy with its mind made up, mostly of use as the queue method's heuristic."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.explanation import Explanation, Term
from regretlab.models.core.protocol import Context, Decision, Task
from regretlab.models.core.settings import Whole
from regretlab.models.environments.changes import Era
from regretlab.models.policies.base import AnyPolicy, Policy, PolicySettings


class FavouriteSettings(PolicySettings):
    """Always pulls the same arm."""

    title: ClassVar[str] = "Favourite arm"
    can_be_queued: ClassVar[bool] = True
    kind: Literal["favourite"] = "favourite"
    arm: Annotated[Whole, Field(ge=0)] = Field(0, title="Arm", description="The arm that it pulls.")

    def options(self, field: str, task: Task) -> dict[str, object] | None:
        return {name: arm for arm, name in enumerate(task.names)} if field == "arm" else None

    def objection(self, task: Task, eras: Sequence[Era]) -> str | None:
        if self.arm >= task.arms:
            return f"favours arm {self.arm}, which does not exist. Use 0 to {task.arms - 1}"
        return None

    def build(self, task: Task) -> AnyPolicy:
        return Favourite(self, task)


class Favourite(Policy[FavouriteSettings]):
    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        return Decision(
            context, np.full(self.task.runs, self.settings.arm), np.ones(self.task.runs)
        )

    def explain(self, decision: Decision, run: int) -> Explanation:
        arm = self.settings.arm
        chances = (np.arange(self.task.arms) == arm) * 1.0
        sentence = f"pulled {self.task.names[arm]}, as it always does"
        return Explanation(
            arm, sentence, "always the same arm", (Term("chance", chances),), chances=chances
        )
