"""Policies that add a bonus to each arm's mean and pull the highest."""

from typing import TypeVar

import numpy as np

from regretlab.models.core.arrays import Floats, RunsByArms
from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import (
    Explanation,
    Intervals,
    Term,
    figure,
    standing,
    sum_shown,
)
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import Policy, PolicySettings
from regretlab.models.policies.parts.tally import Tally

S = TypeVar("S", bound=PolicySettings, covariant=True)


class IndexPolicy(Policy[S]):
    """Optimism: judge each arm by the best that its mean could plausibly be."""

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.tally = Tally(task, settings)

    def bonus(self) -> RunsByArms:
        """How far above its mean so far each arm could plausibly be."""
        raise NotImplementedError

    def formula(self, seen: float) -> str:
        """The index in TeX, for a run that has seen this many rewards."""
        raise NotImplementedError

    def lower_ends(self, means: Floats, bonus: Floats, pulls: Floats) -> Floats:
        """The bottom of each error bar in one run. It is drawn, and plays no part in the choice."""
        return means - bonus

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        means, bonus = self.tally.means.copy(), self.bonus()
        arms, probability = highest(means + bonus, rng)
        terms = {"pulls": self.tally.pulls.copy(), "mean": means, "bonus": bonus}
        return Decision(context, arms, probability, terms)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        self.tally.add(feedback)

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        pulls, index = terms["pulls"], terms["mean"] + terms["bonus"]
        tried = np.isfinite(index)
        means = np.where(tried, terms["mean"], np.nan)
        bonus = np.where(tried, terms["bonus"], np.inf)
        digits = 3
        if tried[arm]:
            against, digits = standing(index, arm, names)
            reason = f"{sum_shown(means[arm], bonus[arm], digits)}, {against}"
        else:
            reason = "it holds no reward from that arm, so its index is infinite"
        return Explanation(
            arm,
            f"pulled {names[arm]}: {reason}",
            self.formula(pulls.sum()),
            (
                Term("n", pulls, 0 if (pulls % 1 == 0).all() else 2),
                Term("mean", means, digits),
                Term("bonus", bonus, digits),
                Term("index", index, digits),
            ),
            chances=chances_of_highest(index),
            intervals=Intervals(means, self.lower_ends(means, bonus, pulls), index),
        )


def with_t(formula: str, seen: float) -> str:
    """A formula followed by the value that t has in it."""
    return rf"{formula} \quad t = {figure(seen, 0 if seen % 1 == 0 else 2)}"
