"""Policies that keep a Beta posterior for each arm."""

from typing import Annotated, TypeAlias, TypeVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats, RunsByArms
from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import Explanation, Posteriors, Term, figure, standing
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import Policy, PolicySettings
from regretlab.models.policies.parts.prior import earlier_results

PriorCount: TypeAlias = Annotated[Number, Field(ge=0.01, le=1e6)]


class BetaPriorSettings(PolicySettings):
    a: PriorCount = Field(1.0, title="Prior a (ones)", description="The prior is Beta(a, b).")
    b: PriorCount = Field(1.0, title="Prior b (zeros)", description="The prior is Beta(a, b).")


S = TypeVar("S", bound=BetaPriorSettings, covariant=True)


class BetaPolicy(Policy[S]):
    """Scores each arm from its posterior, Beta(a + ones, b + zeros), and pulls the highest."""

    #: What the score is called, and whether it is a random draw.
    score_name: str
    draws = False

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.ones, self.zeros = earlier_results(settings, task)

    def scores(self, rng: np.random.Generator) -> RunsByArms:
        raise NotImplementedError

    def formula(self, round: int) -> str:
        raise NotImplementedError

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        scores = self.scores(rng)
        arms, probability = highest(scores, rng)
        terms = {"ones": self.ones.copy(), "zeros": self.zeros.copy(), "score": scores}
        return Decision(context, arms, None if self.draws else probability, terms)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        # A fractional reward counts as a coin flip with that chance.
        won = (rng.random(len(feedback.runs)) < feedback.rewards).astype(np.float64)
        cells = feedback.cells(self.task.arms)
        self.ones.ravel()[cells] += won
        self.zeros.ravel()[cells] += 1.0 - won

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        scores: Floats = terms["score"]
        a, b = self.settings.a + terms["ones"], self.settings.b + terms["zeros"]
        against, digits = standing(scores, arm, names)
        score, posterior = figure(scores[arm], digits), f"Beta({a[arm]:.10g}, {b[arm]:.10g})"
        merit = f"{posterior} gives it the {self.score_name} {score}"
        if self.draws:
            merit = f"it drew {score} from {posterior}"
        return Explanation(
            arm,
            f"pulled {names[arm]}: {merit}, {against}",
            self.formula(decision.context.round),
            (
                Term("ones", terms["ones"], 0),
                Term("zeros", terms["zeros"], 0),
                Term("mean", a / (a + b)),
                Term(self.score_name, scores, digits),
            ),
            chances=None if self.draws else chances_of_highest(scores),
            posteriors=Posteriors(a, b, scores if self.draws else None),
        )
