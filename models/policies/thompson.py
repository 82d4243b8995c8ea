"""Thompson sampling (Thompson, 1933), for rewards in [0, 1] as in Agrawal and Goyal (2012)."""

from typing import Annotated, ClassVar, Literal, TypeAlias

import numpy as np
from pydantic import Field

from regretlab.models.arrays import highest
from regretlab.models.beta_draws import draw_beta
from regretlab.models.explanation import Explanation, Posteriors, Term, figure, standing
from regretlab.models.policies.base import AnyPolicy, Policy, PolicySettings
from regretlab.models.protocol import Context, Decision, Feedback, Task
from regretlab.models.settings import Number

PriorCount: TypeAlias = Annotated[Number, Field(ge=0.01, le=1e6)]


class ThompsonSettings(PolicySettings):
    """Draws a plausible mean for each arm from its posterior, and pulls the highest."""

    title: ClassVar[str] = "Thompson"
    kind: Literal["thompson"] = "thompson"
    a: PriorCount = Field(1.0, title="Prior a (ones)", description="The prior is Beta(a, b).")
    b: PriorCount = Field(1.0, title="Prior b (zeros)", description="The prior is Beta(a, b).")

    def build(self, task: Task) -> AnyPolicy:
        return Thompson(self, task)


class Thompson(Policy[ThompsonSettings]):
    def __init__(self, settings: ThompsonSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.a = np.full(task.shape, settings.a)
        self.b = np.full(task.shape, settings.b)

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        draws = draw_beta(self.a, self.b, rng)
        arms, _ = highest(draws, rng)
        return Decision(
            context, arms, None, {"a": self.a.copy(), "b": self.b.copy(), "draw": draws}
        )

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        # A fractional reward counts as a coin flip with that chance.
        won = rng.random(len(feedback.runs)) < feedback.rewards
        cells = feedback.cells(self.task.arms)
        self.a.ravel()[cells] += won
        self.b.ravel()[cells] += ~won

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        a, b, draws = terms["a"], terms["b"], terms["draw"]
        against, digits = standing(draws, arm, names)
        return Explanation(
            arm,
            f"pulled {names[arm]}: it drew {figure(draws[arm], digits)} "
            f"from Beta({a[arm]:.10g}, {b[arm]:.10g}), {against}",
            f"draw ~ Beta({self.settings.a:g} + ones, {self.settings.b:g} + zeros)",
            (
                Term("ones", a - self.settings.a, 0),
                Term("zeros", b - self.settings.b, 0),
                Term("posterior mean", a / (a + b)),
                Term("draw", draws, digits),
            ),
            posteriors=Posteriors(a, b, draws),
        )
