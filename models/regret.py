"""The books: what each run pulled, earned and gave up."""

import numpy as np

from regretlab.models.arrays import Arms, Floats, PerRun, RunsByArms, pick, row_starts
from regretlab.models.protocol import Payout


class Ledger:
    """Regret is the best comparator's expected total in hindsight, less the chosen total.

    A change to the world starts a new phase, with its own best comparator, and phases add up.
    """

    def __init__(self, runs: int, arms: int) -> None:
        self.pulls: RunsByArms = np.zeros((runs, arms))
        #: Each run's total as drawn, rewards in flight included.
        self.reward: PerRun = np.zeros(runs)
        self._earlier_regret: PerRun = np.zeros(runs)
        self._chosen: PerRun = np.zeros(runs)
        # Grows to the comparators' shape, and stays a single row while all runs agree.
        self._comparators: Floats = np.zeros((1, 1))

    def book(self, arms: Arms, rewards: PerRun, payout: Payout) -> None:
        self.pulls.ravel()[row_starts(*self.pulls.shape) + arms] += 1
        self.reward += rewards
        self._chosen += pick(payout.expected, arms)
        self._comparators = self._comparators + payout.expected

    def start_phase(self) -> None:
        self._earlier_regret = self.regret
        self._chosen = np.zeros_like(self._chosen)
        self._comparators = np.zeros((1, 1))

    @property
    def regret(self) -> PerRun:
        regret: PerRun = self._earlier_regret + (self._comparators.max(axis=1) - self._chosen)
        return regret
