"""ε-greedy, with a fixed or a decaying ε."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from regretlab.models.explanation import digits_to_part, figure
from regretlab.models.policies.base import AnyPolicy, PolicySettings
from regretlab.models.policies.greedy import Greedy
from regretlab.models.protocol import Task
from regretlab.models.settings import Number, Share


class EpsilonGreedySettings(PolicySettings):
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
        epsilon = self.epsilon(round)
        digits = digits_to_part(coin, epsilon, 2 if epsilon == float(f"{epsilon:.2f}") else 4)
        side = "below" if coin < epsilon else "not below"
        return f"the coin came up {figure(coin, digits)}, {side} {figure(epsilon, digits)}"
