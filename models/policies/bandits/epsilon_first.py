"""ε-first, also known as explore-then-commit."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from regretlab.models.core.limits import MAX_ROUNDS
from regretlab.models.core.protocol import Task
from regretlab.models.core.settings import Auto, Whole
from regretlab.models.policies.bandits.greedy import Greedy
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.prior import PrimedSettings


class EpsilonFirstSettings(PrimedSettings):
    """Explores at random for a set time, then always pulls the best arm so far."""

    title: ClassVar[str] = "ε-first"
    kind: Literal["epsilon-first"] = "epsilon-first"
    explore: Annotated[Whole, Field(ge=0, le=MAX_ROUNDS)] | Auto = Field(
        "auto",
        title="Rounds to explore",
        description="How long it pulls at random. Auto is a tenth of the horizon.",
    )

    def build(self, task: Task) -> AnyPolicy:
        return EpsilonFirst(self, task)


class EpsilonFirst(Greedy[EpsilonFirstSettings]):
    @property
    def explore(self) -> int:
        return self.task.horizon // 10 if self.settings.explore == "auto" else self.settings.explore

    def epsilon(self, round: int) -> float:
        return 1.0 if round <= self.explore else 0.0

    def formula(self, round: int) -> str:
        return rf"chance = \frac{{1}}{{N}} up to round {self.explore:,}, then the highest mean"

    def why_this_way(self, round: int, coin: float) -> str:
        if round <= self.explore:
            return f"round {round:,} is within its first {self.explore:,}"
        return f"exploring ended with round {self.explore:,}"
