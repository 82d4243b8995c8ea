"""The counts that most bandit policies keep."""

import numpy as np

from regretlab.models.arrays import RunsByArms
from regretlab.models.protocol import Feedback, Task


class Tally:
    """The rewards that each run has seen from each arm. Those still in flight are not counted."""

    def __init__(self, task: Task) -> None:
        self.pulls: RunsByArms = np.zeros(task.shape)
        self.sums: RunsByArms = np.zeros(task.shape)
        #: Infinite for an untried arm, which therefore ranks above every other.
        self.means: RunsByArms = np.full(task.shape, np.inf)
        #: Shape [runs, 1]: the t of the formulas.
        self.total: RunsByArms = np.zeros((task.runs, 1))

    def add(self, feedback: Feedback) -> None:
        cells = feedback.cells(self.pulls.shape[1])
        pulls = self.pulls.take(cells) + 1
        sums = self.sums.take(cells) + feedback.rewards
        self.pulls.ravel()[cells] = pulls
        self.sums.ravel()[cells] = sums
        self.means.ravel()[cells] = sums / pulls
        self.total.ravel()[feedback.runs] += 1

    @property
    def log_total(self) -> RunsByArms:
        """ln t, taken as 0 before the first reward."""
        return np.log(np.maximum(self.total, 1))

    @property
    def divisor(self) -> RunsByArms:
        """n, taken as 1 for an untried arm, whose infinite mean decides in any case."""
        return np.maximum(self.pulls, 1)
