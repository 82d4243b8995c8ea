"""ε-greedy, with a fixed or a decaying ε."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from regretlab.models.core.protocol import Task
from regretlab.models.core.settings import Number, Share
from regretlab.models.policies.bandits.greedy import Greedy
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.exploring import coin_story
from regretlab.models.policies.parts.prior import PrimedSettings


class EpsilonGreedySettings(PrimedSettings):
    """Pulls the best arm so far, but with chance ε pulls one at random."""

    title: ClassVar[str] = "ε-greedy"
    kind: Literal["epsilon-greedy"] = "epsilon-greedy"
    epsilon: Share = Field(0.1, title="ε", description="The chance of exploring in a round.")
    decay: Annotated[Number, Field(ge=0, le=1)] = Field(
        0.0,
        title="Decay",
        description="Round r explores with chance ε / (1 + decay · (r − 1)). 0 keeps ε fixed.",
    )

    def build(self, task: Task) -> AnyPolicy:
        return EpsilonGreedy(self, task)


class EpsilonGreedy(Greedy[EpsilonGreedySettings]):
    def epsilon(self, round: int) -> float:
        return self.settings.epsilon / (1 + self.settings.decay * (round - 1))

    def formula(self, round: int) -> str:
        rule = r"chance = \frac{ε}{N} + (1 − ε) if its mean is highest"
        return rf"{rule} \quad ε = {self.epsilon(round):.3g}"

    def why_this_way(self, round: int, coin: float) -> str:
        return coin_story(coin, self.epsilon(round))
