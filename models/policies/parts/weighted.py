"""Policies that keep a weight on each arm and draw one in proportion."""

from typing import Annotated, TypeAlias, TypeVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats, RunsByArms, pick
from regretlab.models.core.choosing import draw
from regretlab.models.core.explanation import Explanation, Term
from regretlab.models.core.protocol import Context, Decision, Task
from regretlab.models.core.settings import Auto, Number
from regretlab.models.policies.base import Policy, PolicySettings

S = TypeVar("S", bound=PolicySettings, covariant=True)

LearningRate: TypeAlias = Annotated[Number, Field(ge=0, le=100)] | Auto


class WeightedPolicy(Policy[S]):
    """Weights are kept as logarithms, since the weights themselves soon underflow."""

    verb = "followed"

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.log_weights: RunsByArms = np.zeros(task.shape)

    def chances(self) -> RunsByArms:
        raise NotImplementedError

    def formula(self) -> str:
        raise NotImplementedError

    def working(self, log_weights: Floats) -> tuple[Term, ...]:
        """The columns that lead up to the chances of one run."""
        return (Term("ln w", log_weights),)

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        chances = self.chances()
        arms = draw(chances, rng.random(self.task.runs))
        terms = {"log weight": self.log_weights.copy(), "chance": chances}
        return Decision(context, arms, pick(chances, arms), terms, weights=chances)

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        chances = terms["chance"]
        favourite = int(chances.argmax())
        if chances.min() == chances.max():
            rank = "the same as every other"
        elif chances[arm] == chances[favourite]:
            rank = "and none had more"
        else:
            rank = f"though {names[favourite]} had {chances[favourite]:.1%}"
        return Explanation(
            arm,
            f"{self.verb} {names[arm]}, drawn by weight: its chance was {chances[arm]:.1%}, {rank}",
            self.formula(),
            (*self.working(terms["log weight"]), Term("chance", chances)),
            chances=chances,
            weighted=True,
        )


def loss_term(name: str, log_weights: Floats, eta: float) -> tuple[Term, ...]:
    """The losses behind weights of exp(−η · loss). At η = 0 the weights hold no trace of them."""
    return (Term(name, -log_weights / eta, 2),) if eta else ()
