"""Follow the leader."""

from typing import ClassVar, Literal, TypeVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import Explanation, Term, figure, standing
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import AnyPolicy, Policy, PolicySettings


class LeaderSettings(PolicySettings):
    family: ClassVar[str] = "Experts"
    needs_full_feedback: ClassVar[bool] = True
    ties: Literal["first", "random"] = Field(
        "first", title="Ties", description="Which of several leaders it follows."
    )


class FollowTheLeaderSettings(LeaderSettings):
    """Follows the expert with the highest total so far."""

    title: ClassVar[str] = "Follow the leader"
    kind: Literal["follow-the-leader"] = "follow-the-leader"

    def build(self, task: Task) -> AnyPolicy:
        return FollowTheLeader(self, task)


S = TypeVar("S", bound=LeaderSettings, covariant=True)


class FollowTheLeader(Policy[S]):
    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.totals: RunsByArms = np.zeros(task.shape)

    def span(self) -> str:
        """Which rewards a total covers."""
        return "all rewards so far"

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        # Rounded so that 0.1 + 0.2 ties with 0.3, as it does by hand.
        totals = self.totals.round(9)
        if self.settings.ties == "first":
            arms, probability = totals.argmax(axis=1), np.ones(self.task.runs)
        else:
            arms, probability = highest(totals, rng)
        return Decision(context, arms, probability, {"total": totals})

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        assert feedback.all_rewards is not None
        self.totals[feedback.runs] += feedback.all_rewards

    def explain(self, decision: Decision, run: int) -> Explanation:
        totals, arm, names = decision.terms["total"][run], int(decision.arms[run]), self.task.names
        first = self.settings.ties == "first"
        places = 0 if (totals % 1 == 0).all() else 2
        against, digits = standing(
            totals, arm, names, places, "it took the first" if first else "a random pick"
        )
        chances = (np.arange(len(names)) == arm) * 1.0 if first else chances_of_highest(totals)
        return Explanation(
            arm,
            f"chose {names[arm]}: total {figure(totals[arm], digits)}, {against}",
            f"follow the highest total of {self.span()}",
            (Term("total", totals, digits),),
            chances=chances,
        )
