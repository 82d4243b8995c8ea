"""Linear classifiers: a weight for each feature, and a bias."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Floats, Integers, PerRun
from regretlab.models.core.choosing import chances_of_highest
from regretlab.models.core.declarations import Needs
from regretlab.models.core.explanation import (
    Coefficients,
    Explanation,
    Term,
    digits_to_part,
    figure,
)
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.parts.highest import pull_highest

#: How many parts of a score its sentence names.
_NAMED = 4


class ClassifierSettings(PolicySettings):
    family: ClassVar[str] = "Classifiers"
    needs: ClassVar[Needs] = Needs(features=True)

    def extra_numbers(self, task: Task, wait: int) -> int:
        return 8 * len(task.structure.features)


class GradientSettings(ClassifierSettings):
    eta: Annotated[Number, Field(ge=0, le=100)] = Field(
        0.1, title="Learning rate η", description="The size of each step."
    )


def _with_bias(features: Floats | None) -> Floats:
    assert features is not None
    return np.column_stack([np.ones(len(features)), features])


def labels_of(feedback: Feedback) -> PerRun:
    """The true labels, 0 or 1. With two labels, a policy's own reward tells it the truth."""
    return np.where(feedback.arms == 1, feedback.rewards, 1 - feedback.rewards)


class LinearScore:
    """The score w · x of a message. Above 0 it speaks for arm 1, and below 0 for arm 0."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.weights = np.zeros((task.runs, 1 + len(task.structure.features)))

    def of(self, features: Floats | None, runs: Integers | slice = slice(None)) -> PerRun:
        scores: PerRun = (self.weights[runs] * _with_bias(features)).sum(axis=1)
        return scores

    def move(self, feedback: Feedback, step: PerRun) -> None:
        """w ← w + step · x."""
        self.weights[feedback.runs] += step[:, None] * _with_bias(feedback.features)

    def call_by_sign(self, scores: PerRun, context: Context, rng: np.random.Generator) -> Decision:
        both = np.column_stack([-scores, scores])
        return pull_highest(both, context, rng, weights=self.weights.copy(), score=scores)

    def explain(self, decision: Decision, run: int, update_rule: str) -> Explanation:
        terms, arm = decision.of_run(run), int(decision.arms[run])
        names, score = ("bias", *self.task.structure.features), float(terms["score"])
        shown = _with_bias(decision.context.features)[run]
        digits = digits_to_part(score, 0, 2)
        products = terms["weights"] * shown
        present = np.flatnonzero(shown)
        largest = np.sort(present[np.argsort(-np.abs(products[present]), kind="stable")[:_NAMED]])
        parts = [f"{names[place]} {figure(products[place], digits)}" for place in largest]
        if len(present) > _NAMED:
            parts.append(f"the rest {figure(score - products[largest].sum(), digits)}")
        side = "above 0" if score > 0 else "below 0" if score < 0 else "so a random pick"
        both = np.array([-score, score])
        return Explanation(
            arm,
            f"said {self.task.names[arm]}: the score ({', '.join(parts)}) "
            f"is {figure(score, digits)}, {side}",
            rf"score = w · x \quad {update_rule}",
            (Term("score in its favour", both, digits),),
            chances=chances_of_highest(both),
            coefficients=Coefficients(names, terms["weights"]),
        )
