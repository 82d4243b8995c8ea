"""Thompson sampling on a linear model (Agrawal and Goyal, 2013)."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.choosing import highest
from regretlab.models.core.explanation import Explanation, Term, figure, standing
from regretlab.models.core.protocol import Context, Decision, Task
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.linear import LinearPolicy, LinearSettings


class LinearThompsonSettings(LinearSettings):
    """Draws a plausible effect for every level, and pulls the arm whose effects add up highest."""

    title: ClassVar[str] = "Linear Thompson"
    kind: Literal["linear-thompson"] = "linear-thompson"
    noise: Annotated[Number, Field(ge=0, le=100)] = Field(
        0.5, title="Noise v", description="The standard deviation that it assumes for a reward."
    )

    def build(self, task: Task) -> AnyPolicy:
        return LinearThompson(self, task)


class LinearThompson(LinearPolicy[LinearThompsonSettings]):
    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        theta, inverse = self.model(context)
        wobble = np.linalg.cholesky(inverse) @ rng.standard_normal((*theta.shape, 1))
        draws = (theta + self.settings.noise * wobble[:, :, 0]) @ self.features.T
        arms, _ = highest(draws, rng)
        return Decision(context, arms, None, {"draw": draws, "theta": theta, "inverse": inverse})

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        against, digits = standing(terms["draw"], arm, names)
        return Explanation(
            arm,
            f"pulled {names[arm]}{self.audience(decision, run)}: the effects that it drew add up "
            f"to {figure(terms['draw'][arm], digits)}, {against}",
            rf"draw = w · x \quad w ~ Normal(θ, {self.settings.noise:g}^{{2}} A^{{−1}})",
            (Term("mean", self.features @ terms["theta"]), Term("draw", terms["draw"], digits)),
            coefficients=self.effects(terms["theta"], terms["inverse"]),
        )
