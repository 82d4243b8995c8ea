"""Pulling the best arm so far, and the frame for policies that sometimes explore instead."""

from typing import ClassVar, Literal, TypeVar

import numpy as np

from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import Explanation, Term, figure, standing
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import AnyPolicy, Policy, PolicySettings
from regretlab.models.policies.parts.exploring import with_exploration
from regretlab.models.policies.parts.prior import PrimedSettings
from regretlab.models.policies.parts.tally import Tally

S = TypeVar("S", bound=PolicySettings, covariant=True)


class GreedySettings(PrimedSettings):
    """Tries each arm once, then always pulls the best so far."""

    title: ClassVar[str] = "Greedy"
    kind: Literal["greedy"] = "greedy"

    def build(self, task: Task) -> AnyPolicy:
        return Greedy(self, task)


class Greedy(Policy[S]):
    """Explores with the chance that `epsilon` gives, which here is none, and otherwise exploits."""

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.tally = Tally(task, settings)

    def epsilon(self, round: int) -> float:
        """The chance of pulling a uniform arm in `round`."""
        return 0.0

    def formula(self, round: int) -> str:
        return r"pull the highest mean = \frac{sum of rewards}{n}"

    def why_this_way(self, round: int, coin: float) -> str:
        """Why the policy explored or exploited, if it had the option."""
        return ""

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        means = self.tally.means.copy()
        terms = {"pulls": self.tally.pulls.copy(), "mean": means}
        greedy = Decision(context, *highest(means, rng), terms)
        return with_exploration(greedy, means, self.epsilon(context.round), rng)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        self.tally.add(feedback)

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        round, means = decision.context.round, terms["mean"]
        epsilon, why = self.epsilon(round), self.why_this_way(round, terms["coin"])
        against, digits = standing(means, arm, names)
        if terms["coin"] < epsilon:
            sentence = f"explored: {why}, so it pulled {names[arm]} at random"
        else:
            merit = f"mean {figure(means[arm], digits)}, {against}"
            if np.isinf(means[arm]):
                merit = "it has seen no reward from that arm, and untried arms come first"
            sentence = f"pulled {names[arm]}: {merit}" + (f" ({why})" if why else "")
        chances = epsilon / len(names) + (1 - epsilon) * chances_of_highest(means)
        return Explanation(
            arm,
            sentence,
            self.formula(round),
            (
                Term("n", terms["pulls"], 0),
                Term("mean", np.where(np.isinf(means), np.nan, means), digits),
                Term("chance", chances),
            ),
            chances=chances,
        )
