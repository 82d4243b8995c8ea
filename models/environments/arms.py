"""How an arm turns its mean into a reward."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import RunsByArms


class ArmFamily(Protocol):
    def draw(self, means: RunsByArms, runs: int, luck: np.random.Generator) -> RunsByArms:
        """A reward from every arm in every run. `means` may be a single row."""


@lru_cache(maxsize=2)
def _limits(means: bytes, kind: np.dtype[Any], runs: int) -> NDArray[Any]:
    """A row for each run, of the dice's type if it fits: NumPy is slow to broadcast or convert."""
    row: RunsByArms = np.ceil(np.frombuffer(means, kind)[None] * 2.0**32)
    return row.astype(np.uint32 if row.max() < 2**32 else np.float64).repeat(runs, axis=0)


@dataclass(frozen=True)
class BernoulliArms:
    """Pay 1 with a chance equal to the mean, and 0 otherwise."""

    def draw(self, means: RunsByArms, runs: int, luck: np.random.Generator) -> RunsByArms:
        # Dice of 32 bits cost a third of what doubles do, and move a chance by less than 10⁻⁹.
        count = runs * means.shape[1]
        dice = luck.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
        limits = _limits(means.tobytes(), means.dtype, runs) if len(means) == 1 else means * 2.0**32
        rewards: RunsByArms = (dice.reshape(runs, -1) < limits).astype(np.float64)
        return rewards


@dataclass(frozen=True)
class BetaArms:
    """Pay a fraction from Beta(c·mean, c·(1 − mean)), with variance mean·(1 − mean) / (c + 1)."""

    concentration: float

    def draw(self, means: RunsByArms, runs: int, luck: np.random.Generator) -> RunsByArms:
        # Beta has no form at a mean of 0 or 1, where the reward is certain.
        certain = (means < 1e-12) | (means == 1)
        inside = np.where(certain, 0.5, means)
        a, b = self.concentration * inside, self.concentration * (1 - inside)
        return np.where(certain, means, luck.beta(a, b, (runs, means.shape[1])))


@dataclass(frozen=True)
class GaussianArms:
    """Pay the mean plus Normal noise."""

    deviation: float

    def draw(self, means: RunsByArms, runs: int, luck: np.random.Generator) -> RunsByArms:
        rewards: RunsByArms = means + self.deviation * luck.standard_normal((runs, means.shape[1]))
        return rewards
