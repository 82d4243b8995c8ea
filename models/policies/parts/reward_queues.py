"""A first-in, first-out queue of rewards for every arm of every run."""

import numpy as np

from regretlab.models.core.arrays import Flags, Integers, PerRun, RunsByArms
from regretlab.models.core.reward_range import RewardRange


class RewardQueues:
    """Queues are addressed by their cell in a flattened [runs, arms] array.

    Prior data stands ahead of all later rewards, in an order that is drawn as it is taken.
    """

    def __init__(self, wins: RunsByArms, losses: RunsByArms, paid: RewardRange) -> None:
        self._range = paid
        self._shape = wins.shape
        self._prior_wins, self._prior_left = wins.ravel(), (wins + losses).ravel()
        self._added = np.zeros(wins.size, dtype=np.intp)
        self._taken = np.zeros(wins.size, dtype=np.intp)
        self._rings = np.zeros((wins.size, 2))

    @property
    def lengths(self) -> RunsByArms:
        lengths: RunsByArms = (self._prior_left + self._added - self._taken).reshape(self._shape)
        return lengths

    @property
    def taken(self) -> Integers:
        """How many real rewards have left each queue."""
        return self._taken.reshape(self._shape)

    def hold_any(self, cells: Integers) -> Flags:
        holding: Flags = self._prior_left[cells] + self._added[cells] > self._taken[cells]
        return holding

    def add(self, cells: Integers, rewards: PerRun) -> None:
        if (self._added[cells] - self._taken[cells]).max(initial=0) == self._rings.shape[1]:
            # With two copies side by side, entry k is still found at k modulo the new size.
            self._rings = np.tile(self._rings, 2)
        self._rings[cells, self._added[cells] % self._rings.shape[1]] = rewards
        self._added[cells] += 1

    def take(self, cells: Integers, rng: np.random.Generator) -> PerRun:
        rewards: PerRun = self._rings[cells, self._taken[cells] % self._rings.shape[1]]
        from_prior = self._prior_left[cells] > 0
        self._taken[cells] += ~from_prior
        if from_prior.any():
            prior = cells[from_prior]
            won = rng.random(len(prior)) * self._prior_left[prior] < self._prior_wins[prior]
            rewards[from_prior] = self._range.reward(won.astype(np.float64))
            self._prior_wins[prior] -= won
            self._prior_left[prior] -= 1
        return rewards
