"""The counts that most bandit policies keep."""

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import Integers, PerRun, RunsByArms, ones
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.parts.prior import earlier_results


class Tally:
    """The rewards that each run has seen from each arm. Those still in flight are not counted."""

    def __init__(self, task: Task, settings: PolicySettings) -> None:
        wins, losses = earlier_results(settings, task)
        self.pulls: RunsByArms = wins + losses
        self.sums: RunsByArms = wins
        #: Infinite for an untried arm, which therefore ranks above every other.
        self.means: RunsByArms = np.where(self.pulls > 0, self.sums / self.divisor, np.inf)
        #: Shape [runs, 1]: the t of the formulas.
        self.total: RunsByArms = self.pulls.sum(axis=1, keepdims=True)

    def add(self, feedback: Feedback) -> tuple[Integers, PerRun]:
        """Returns the cells that have changed, and their new counts."""
        cells = feedback.cells(self.pulls.shape[1])
        all_pulls, all_sums, runs = self.pulls.ravel(), self.sums.ravel(), len(self.total)
        whole = len(cells) == runs
        all_pulls[cells] = pulls = all_pulls[cells] + (ones(runs) if whole else 1)
        all_sums[cells] = sums = all_sums[cells] + feedback.rewards
        self.means.ravel()[cells] = sums / pulls
        if whole:
            self.total += ones(runs)[:, None]
        else:
            self.total.ravel()[feedback.runs] += 1
        return cells, pulls

    def remove(self, runs: Integers, arms: NDArray[np.integer], rewards: PerRun) -> None:
        """Forget one earlier reward in each of these runs."""
        cells = runs * self.pulls.shape[1] + arms
        pulls = self.pulls.take(cells) - 1
        sums = np.where(pulls > 0, self.sums.take(cells) - rewards, 0)
        self.pulls.ravel()[cells] = pulls
        self.sums.ravel()[cells] = sums
        self.means.ravel()[cells] = np.where(pulls > 0, sums / np.maximum(pulls, 1), np.inf)
        self.total.ravel()[runs] -= 1

    def fade(self, factor: float) -> None:
        """Make every reward so far count for less, which leaves the means as they are."""
        self.pulls *= factor
        self.sums *= factor
        self.total *= factor

    @property
    def log_total(self) -> RunsByArms:
        """ln t, taken as 0 before the first reward."""
        return np.log(np.maximum(self.total, 1))

    @property
    def divisor(self) -> RunsByArms:
        """n, taken as 1 for an untried arm, whose infinite mean decides in any case."""
        return np.maximum(self.pulls, 1)
