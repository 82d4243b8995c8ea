"""The other ways of scoring a run, which only the window shows."""

from enum import IntEnum

import numpy as np

from regretlab.models.arrays import Floats, PerRun, pick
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
    """The totals that the ledger has no need of."""

    def __init__(self, runs: int) -> None:
        self._best_each_round: PerRun = np.zeros(1)
        self._best_pulls = np.zeros(runs, dtype=np.intp)
        #: What each arm has really paid, pulled or not.
        self.drawn: Floats = np.zeros((runs, 1))
        self._comparators_drawn: Floats | None = None
        self._expected: Floats | None = None
        self._best: PerRun = np.zeros(1)

    def book(self, ledger: Ledger, payout: Payout) -> None:
        if payout.expected is not self._expected:  # a steady world gives the same array each round
            self._expected = payout.expected
            self._best = pick(payout.expected, payout.expected.argmax(axis=1))
        self._best_each_round = self._best_each_round + self._best
        self._best_pulls += ledger.latest == self._best
        self.drawn = self.drawn + payout.rewards
        if payout.comparators_drawn is not None:
            so_far = 0 if self._comparators_drawn is None else self._comparators_drawn
            self._comparators_drawn = so_far + payout.comparators_drawn

    def measure(self, ledger: Ledger, rounds: int) -> Floats:
        """Shape [measures, runs]."""
        chosen, comparators = ledger.whole_run
        drawn = self.drawn if self._comparators_drawn is None else self._comparators_drawn
        return np.array(
            [
                ledger.regret,
                comparators.max(axis=1) - chosen,
                self._best_each_round - chosen,
                pick(drawn, drawn.argmax(axis=1)) - ledger.reward,
                ledger.reward,
                self._best_pulls / max(rounds, 1),
            ]
        )
