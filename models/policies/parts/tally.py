"""The counts that most bandit policies keep."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import Integers, PerRun, RunsByArms, ones
from regretlab.models.core.explanation import Term
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.parts.prior import earlier_results


class Tally:
    """The rewards that each run has seen from each arm. Those still in flight are not counted."""

    def __init__(self, task: Task, settings: PolicySettings) -> None:
        wins, losses = earlier_results(settings, task)
        self.pulls: RunsByArms = wins + losses
        self._range = task.rewards
        # An earlier win counts as the most that an arm can pay, and a loss as the least.
        self.sums: RunsByArms = (
            wins * task.rewards.high + losses * task.rewards.low if self.pulls.any() else wins
        )
        #: Infinite for an untried arm, which therefore ranks above every other.
        self.means: RunsByArms = np.where(self.pulls > 0, self.sums / self.divisor, np.inf)
        #: Shape [runs, 1]: the t of the formulas.
        self.total: RunsByArms = self.pulls.sum(axis=1, keepdims=True)

    def add(self, feedback: Feedback) -> tuple[Integers, PerRun]:
        """Returns the cells that have changed, and their new counts."""
        cells = feedback.cells(self.pulls.shape[1])
        all_pulls, all_sums, runs = self.pulls.ravel(), self.sums.ravel(), len(self.total)
        # Usually every run has a reward, and then whole arrays are quicker than picked rows.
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

    def terms(self) -> dict[str, RunsByArms]:
        """Copies of the counts and the means, for a decision to keep."""
        return {"pulls": self.pulls.copy(), "mean": self.means.copy()}

    @property
    def log_total(self) -> RunsByArms | float:
        """ln t, taken as 0 before the first reward. It is one number while all runs agree."""
        first = self.total.item(0)
        differ = np.count_nonzero(self.total != first)
        return np.log(np.maximum(self.total, 1)) if differ else float(np.log(max(first, 1)))

    @property
    def mean_shares(self) -> RunsByArms:
        """The means on a scale from 0 to 1, and 0 for an untried arm."""
        return self._range.share(np.where(self.pulls > 0, self.means, self._range.low))

    @property
    def divisor(self) -> RunsByArms:
        """n, taken as 1 for an untried arm, whose infinite mean decides in any case."""
        return np.maximum(self.pulls, 1)


class TallyWithRoots(Tally):
    """Keeps 1/√n as well. Roots are slow, and a round changes only one of them in each run."""

    def __init__(self, task: Task, settings: PolicySettings) -> None:
        super().__init__(task, settings)
        self.one_over_root_n: RunsByArms = 1 / np.sqrt(self.divisor)

    def add(self, feedback: Feedback) -> tuple[Integers, PerRun]:
        cells, pulls = super().add(feedback)
        self.one_over_root_n.ravel()[cells] = np.reciprocal(np.sqrt(pulls))
        return cells, pulls


def seen_columns(terms: dict[str, Any], digits: int = 3) -> tuple[Term, Term]:
    """One run's `Tally.terms`, as columns of its working. An untried arm has no mean."""
    means = np.where(np.isinf(terms["mean"]), np.nan, terms["mean"])
    return Term("n", terms["pulls"], 0), Term("mean", means, digits)
