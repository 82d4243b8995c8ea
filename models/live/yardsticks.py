"""The other ways of scoring a run, which only the window shows."""

from enum import IntEnum

import numpy as np

from regretlab.models.arrays import Arms, Floats, PerRun, pick
from regretlab.models.protocol import Payout
from regretlab.models.regret import Ledger


class Measure(IntEnum):
    """The rows of `Yardsticks.measure`."""

    REGRET = 0
    REGRET_WHOLE_RUN = 1
    REGRET_EACH_ROUND = 2
    REGRET_AS_DRAWN = 3
    TOTAL_REWARD = 4
    BEST_ARM_SHARE = 5


class Yardsticks:
    """Totals over the whole run, which pay no heed to phases."""

    def __init__(self, runs: int) -> None:
        self._chosen: PerRun = np.zeros(runs)
        self._best_each_round: PerRun = np.zeros(runs)
        self._best_pulls: PerRun = np.zeros(runs)
        self._expected: Floats = np.zeros((1, 1))
        #: What each arm has really paid, pulled or not.
        self.drawn: Floats = np.zeros((runs, 1))

    def book(self, arms: Arms, payout: Payout) -> None:
        chosen, best = pick(payout.expected, arms), payout.expected.max(axis=1)
        self._chosen += chosen
        self._best_each_round += best
        self._best_pulls += chosen == best
        self._expected = self._expected + payout.expected
        self.drawn = self.drawn + payout.rewards

    def measure(self, ledger: Ledger, rounds: int) -> Floats:
        """Shape [measures, runs]."""
        return np.array(
            [
                ledger.regret,
                self._expected.max(axis=1) - self._chosen,
                self._best_each_round - self._chosen,
                self.drawn.max(axis=1) - ledger.reward,
                ledger.reward,
                self._best_pulls / max(rounds, 1),
            ]
        )
