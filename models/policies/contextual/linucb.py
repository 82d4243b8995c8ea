"""LinUCB (Li, Chu, Langford and Schapire, 2010)."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import Explanation, Intervals, Term, standing, sum_shown
from regretlab.models.core.protocol import Context, Decision, Task
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.linear import LinearPolicy, LinearSettings


class LinUCBSettings(LinearSettings):
    """UCB on a linear model, so that each pull teaches it about every arm that shares a level."""

    title: ClassVar[str] = "LinUCB"
    kind: Literal["linucb"] = "linucb"
    alpha: Annotated[Number, Field(ge=0, le=100)] = Field(
        1.0, title="Bonus scale α", description="How many error bars of optimism it adds."
    )

    def build(self, task: Task) -> AnyPolicy:
        return LinUCB(self, task)


class LinUCB(LinearPolicy[LinUCBSettings]):
    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        (theta, inverse), x = self.model(context), self.features
        means = theta @ x.T
        bonus = self.settings.alpha * np.sqrt(np.einsum("rla,al->ra", inverse @ x.T, x))
        index = (means + bonus).round(10)  # so that arms which are alike tie exactly
        terms = {"mean": means, "bonus": bonus, "index": index, "theta": theta, "inverse": inverse}
        return Decision(context, *highest(index, rng), terms)

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        means, bonus, index = terms["mean"], terms["bonus"], terms["index"]
        against, digits = standing(index, arm, names)
        return Explanation(
            arm,
            f"pulled {names[arm]}{self.audience(decision, run)}: "
            f"{sum_shown(means[arm], bonus[arm], digits)}, {against}",
            rf"index = θ · x + {self.settings.alpha:g} \sqrt{{x^{{T}} A^{{−1}} x}}"
            r" \quad A = I + Σ x x^{T}",
            tuple(Term(name, terms[name], digits) for name in ("mean", "bonus", "index")),
            chances=chances_of_highest(index),
            intervals=Intervals(means, means - bonus, index),
            coefficients=self.effects(terms["theta"], terms["inverse"]),
        )
