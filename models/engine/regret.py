"""The books: what each run pulled, earned and gave up."""

import numpy as np

from regretlab.models.core.arrays import (
    Arms,
    Floats,
    PerRun,
    RunsByArms,
    ones,
    pick,
    row_starts,
    row_tops,
)
from regretlab.models.core.protocol import Payout


class _Totals:
    def __init__(self, runs: int) -> None:
        self.chosen: PerRun = np.zeros(runs)
        # Grows to the comparators' shape, and stays a single row while all runs agree.
        self.comparators: Floats = np.zeros((1, 1))

    def add(self, chosen: PerRun, comparators: Floats) -> None:
        self.chosen += chosen
        if self.comparators.shape == comparators.shape:
            self.comparators += comparators
        else:
            self.comparators = self.comparators + comparators


class Ledger:
    """Regret is the best comparator's expected total in hindsight, less the chosen total.

    A change to the world starts a new phase, with its own best comparator, and phases add up.
    """

    def __init__(self, runs: int, arms: int) -> None:
        self.pulls: RunsByArms = np.zeros((runs, arms))
        #: Each run's total as drawn, rewards in flight included.
        self.reward: PerRun = np.zeros(runs)
        #: The expected reward of the latest pulls.
        self.latest: PerRun = np.zeros(runs)
        self._phase = _Totals(runs)
        self._earlier = _Totals(runs)
        self._earlier_regret: PerRun = np.zeros(runs)

    def book(self, arms: Arms, rewards: PerRun, payout: Payout) -> None:
        np.add.at(self.pulls.ravel(), row_starts(*self.pulls.shape) + arms, ones(len(arms)))
        self.reward += rewards
        self.latest = pick(payout.expected, arms)
        rivals = payout.expected if payout.comparators is None else payout.comparators
        self._phase.add(self.latest, rivals)

    def start_phase(self) -> None:
        self._earlier_regret = self.regret
        self._earlier.add(self._phase.chosen, self._phase.comparators)
        self._phase = _Totals(len(self.reward))

    @property
    def regret(self) -> PerRun:
        in_phase = row_tops(self._phase.comparators) - self._phase.chosen
        regret: PerRun = self._earlier_regret + in_phase
        return regret

    @property
    def whole_run(self) -> tuple[PerRun, Floats]:
        """The expected totals of the choices and of each comparator, with no heed to phases."""
        earlier, phase = self._earlier, self._phase
        return earlier.chosen + phase.chosen, earlier.comparators + phase.comparators
