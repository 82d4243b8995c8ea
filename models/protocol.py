"""What passes between a world and a policy in one round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from regretlab.models.arrays import Arms, Floats, Integers, PerRun, RunsByArms


@dataclass(frozen=True)
class Task:
    """What a policy is told before round 1."""

    runs: int
    horizon: int
    names: tuple[str, ...]

    @property
    def arms(self) -> int:
        return len(self.names)

    @property
    def shape(self) -> tuple[int, int]:
        return self.runs, len(self.names)


class Context(NamedTuple):
    """What a policy sees before it chooses."""

    #: Counted from 1.
    round: int


class Decision(NamedTuple):
    """A choice for every run, with copies of the numbers that led to it."""

    context: Context
    arms: Arms
    #: The chance that the chosen arm had, or None where the policy cannot tell.
    probability: PerRun | None
    #: Arrays whose first axis is the run. The policy must never write to them again.
    terms: Mapping[str, NDArray[Any]] = {}
    #: Each arm's chance, for a policy whose whole state is a weight on each arm.
    weights: RunsByArms | None = None

    def of_run(self, run: int) -> dict[str, Any]:
        """The terms of a single run."""
        return {name: values[run] for name, values in self.terms.items()}


class Payout(NamedTuple):
    """What a world pays in one round. Only `rewards` can ever reach a policy."""

    #: What each arm paid, or would have.
    rewards: RunsByArms
    #: The mean of `rewards`, on which regret is counted.
    expected: RunsByArms
    #: Where experts make calls, what really happened: 1 for up and 0 for down.
    outcome: Floats | None = None


class Feedback(NamedTuple):
    """Rewards for some of the runs, each at most once, as things stood when they chose."""

    runs: Integers
    arms: Arms
    rewards: PerRun
    context: Context
    probability: PerRun | None = None
    #: Every arm's reward, under full feedback.
    all_rewards: RunsByArms | None = None

    def of_runs(self, places: Integers) -> "Feedback":
        """The part of this feedback at some of its places."""
        return Feedback(
            self.runs[places],
            self.arms[places],
            self.rewards[places],
            self.context,
            None if self.probability is None else self.probability[places],
            None if self.all_rewards is None else self.all_rewards[places],
        )

    def cells(self, arms: int) -> Integers:
        """Where these pulls lie in a flattened [runs, arms] array."""
        return self.runs * arms + self.arms
