"""Explore then commit (Lattimore and Szepesvári, 2020, chapter 6)."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Arms
from regretlab.models.core.choosing import chances_of_highest
from regretlab.models.core.declarations import Needs
from regretlab.models.core.explanation import Explanation, Term
from regretlab.models.core.limits import MAX_ROUNDS
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.core.settings import Whole
from regretlab.models.policies.base import AnyPolicy, Policy, PolicySettings
from regretlab.models.policies.parts.highest import pull_highest
from regretlab.models.policies.parts.tally import Tally, seen_columns


class ExploreThenCommitSettings(PolicySettings):
    """Pulls the arms in turn a set number of times, and then keeps to the best for good."""

    title: ClassVar[str] = "Explore then commit"
    needs: ClassVar[Needs] = Needs(bounded_rewards=False)
    kind: Literal["explore-then-commit"] = "explore-then-commit"
    each: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] = Field(
        10, title="Pulls of each arm", description="How often it tries each arm before it commits."
    )

    def build(self, task: Task) -> AnyPolicy:
        return ExploreThenCommit(self, task)


class ExploreThenCommit(Policy[ExploreThenCommitSettings]):
    """Pull each arm m times in turn. Then pull the one with the highest mean, whatever it pays.

    >>> from regretlab.models.policies.trial import Trial
    >>> trial = Trial(ExploreThenCommitSettings(each=1)).pull("A", 0.5).pull("B", 1, 0, 0, 0)
    >>> trial.why().sentence
    'pulled B: it committed to that arm after round 2, and never looks again'
    """

    def __init__(self, settings: ExploreThenCommitSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.tally, self.explore = Tally(task, settings), settings.each * task.arms
        self.committed: Arms | None = None

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        terms, certain = self.tally.terms(), np.ones(self.task.runs)
        if context.round <= self.explore:
            turn = (context.round - 1) % self.task.arms
            return Decision(context, np.full(self.task.runs, turn), certain, terms)
        if self.committed is None:
            return pull_highest(self.tally.means, context, rng, **terms)
        return Decision(context, self.committed, certain, terms)

    def commit(self, decision: Decision) -> None:
        if decision.context.round == self.explore + 1:
            self.committed = decision.arms

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        if self.committed is None:
            self.tally.add(feedback)

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, round = decision.of_run(run), int(decision.arms[run]), decision.context.round
        chances = (np.arange(self.task.arms) == arm) * 1.0
        reason = f"it committed to that arm after round {self.explore:,}, and never looks again"
        if round <= self.explore:
            reason = f"the arms take turns until round {self.explore:,}"
        elif round == self.explore + 1:
            chances = chances_of_highest(terms["mean"])
            reason = "it has the highest mean, so the policy commits to it for good"
        formula = f"each arm {self.settings.each:,} times in turn, then the highest mean"
        working = (*seen_columns(terms), Term("chance", chances))
        sentence = f"pulled {self.task.names[arm]}: {reason}"
        return Explanation(arm, sentence, formula, working, chances=chances)
