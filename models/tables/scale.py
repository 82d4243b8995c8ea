"""Between a user's own units and rewards in [0, 1]."""

from dataclasses import dataclass
from typing import Self, TypeVar

from regretlab.models.core.arrays import Floats

Value = TypeVar("Value", float, Floats)


@dataclass(frozen=True)
class Scale:
    #: The values that become rewards of 0 and of 1.
    worst: float = 0.0
    best: float = 1.0

    @classmethod
    def covering(cls, low: float, high: float, lower_is_better: bool) -> Self:
        """Values that already lie in [0, 1] are not stretched."""
        if low >= 0 and high <= 1:
            low, high = 0, 1
        elif low == high:
            low, high = min(low, 0), max(high, 0)
        return cls(float(high), float(low)) if lower_is_better else cls(float(low), float(high))

    def reward(self, value: Value) -> Value:
        reward: Value = (value - self.worst) / (self.best - self.worst)
        return reward

    def value(self, reward: Value) -> Value:
        value: Value = self.worst + reward * (self.best - self.worst)
        return value

    def interval(self, rewards: tuple[float, float]) -> tuple[float, float]:
        low, high = sorted(self.value(end) for end in rewards)
        return low, high

    @property
    def notes(self) -> list[str]:
        if self == Scale():
            return []
        return [f"Policies see {self.worst:.6g} as a reward of 0, and {self.best:.6g} as 1."]
