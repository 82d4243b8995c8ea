"""UCB1-Tuned (Auer, Cesa-Bianchi and Fischer, 2002)."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.explanation import Explanation, Term
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.index import IndexPolicy, with_t
from regretlab.models.policies.parts.prior import PrimedSettings


class UCB1TunedSettings(PrimedSettings):
    """UCB1 with narrower error bars on the arms whose rewards vary little."""

    title: ClassVar[str] = "UCB1-Tuned"
    kind: Literal["ucb1-tuned"] = "ucb1-tuned"

    def build(self, task: Task) -> AnyPolicy:
        return UCB1Tuned(self, task)


class UCB1Tuned(IndexPolicy[UCB1TunedSettings]):
    def __init__(self, settings: UCB1TunedSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.squares = self.tally.sums.copy()  # prior data is ones and zeros, each its own square

    def variance(self) -> RunsByArms:
        n = self.tally.divisor
        return np.maximum(self.squares / n - (self.tally.sums / n) ** 2, 0)

    def bonus(self) -> RunsByArms:
        """No reward in [0, 1] has a variance above ¼."""
        rate = self.tally.log_total / self.tally.divisor
        return np.sqrt(rate * np.minimum(1 / 4, self.variance() + np.sqrt(2 * rate)))

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        decision = super().choose(context, rng)
        return decision._replace(terms={**decision.terms, "variance": self.variance()})

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        super().learn(feedback, rng)
        self.squares[feedback.runs, feedback.arms] += feedback.rewards**2

    def formula(self, seen: float) -> str:
        bonus = r"\sqrt{\frac{ln t}{n} min(¼, variance + \sqrt{\frac{2 ln t}{n}})}"
        return with_t(f"index = mean + {bonus}", seen)

    def explain(self, decision: Decision, run: int) -> Explanation:
        why = super().explain(decision, run)
        pulls, mean, *rest = why.terms
        variance = np.where(pulls.values > 0, decision.terms["variance"][run], np.nan)
        return replace(why, terms=(pulls, mean, Term("variance", variance), *rest))
