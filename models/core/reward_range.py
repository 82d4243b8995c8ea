"""The least and the most that a world can pay."""

from dataclasses import dataclass
from functools import cached_property
from math import inf, isfinite

from regretlab.models.core.arrays import Floats


@dataclass(frozen=True)
class RewardRange:
    """Either end may be infinite."""

    low: float = 0.0
    high: float = 1.0

    @property
    def is_bounded(self) -> bool:
        return isfinite(self.high - self.low)

    @cached_property
    def width(self) -> float:
        """What a formula that was written for [0, 1] is multiplied by. Without bounds it is 1."""
        return self.high - self.low if self.is_bounded else 1.0

    @property
    def noise(self) -> float:
        """The largest standard deviation that a reward can have. Without bounds, 1 is assumed."""
        return self.width / 2 if self.is_bounded else 1.0

    def holds(self, other: "RewardRange") -> bool:
        return self.low <= other.low and other.high <= self.high

    def share(self, rewards: Floats) -> Floats:
        """The rewards on a scale where the least possible is 0 and the most is 1.

        Rewards without bounds stay as they are.
        """
        if (self.low == 0 and self.high == 1) or not self.is_bounded:
            return rewards
        return (rewards - self.low) / self.width

    def reward(self, shares: Floats) -> Floats:
        """The reverse of `share`."""
        return self.low + shares * self.width if self.is_bounded else shares


ZERO_TO_ONE = RewardRange()
UNBOUNDED = RewardRange(-inf, inf)
