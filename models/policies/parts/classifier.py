"""Linear classifiers: a weight for each feature, and a bias."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

import numpy as np

from regretlab.models.core.arrays import Floats, PerRun
from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import (
    Coefficients,
    Explanation,
    Term,
    digits_to_part,
    figure,
)
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.environments.changes import Era
from regretlab.models.policies.base import Policy, PolicySettings

#: How many parts of a score its sentence names.
_NAMED = 4


class ClassifierSettings(PolicySettings):
    family: ClassVar[str] = "Classifiers"

    def objection(self, task: Task, eras: Sequence[Era]) -> str | None:
        if not task.structure.features:
            return 'needs messages to classify. Use a world of kind "spam" or "stream"'
        return super().objection(task, eras)

    def extra_numbers(self, task: Task, wait: int) -> int:
        return 8 * len(task.structure.features)


S = TypeVar("S", bound=ClassifierSettings, covariant=True)


def _with_bias(features: Floats | None) -> Floats:
    assert features is not None
    return np.column_stack([np.ones(len(features)), features])


class LinearClassifier(Policy[S]):
    """Pulls arm 1 when the score is above 0, and arm 0 when it is below."""

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.weights = np.zeros((task.runs, 1 + len(task.structure.features)))

    def step(self, feedback: Feedback, scores: PerRun, labels: PerRun) -> PerRun:
        """By how much of each message's features its run's weights move. Labels are 0 or 1."""
        raise NotImplementedError

    def update_rule(self) -> str:
        raise NotImplementedError

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        scores = (self.weights * _with_bias(context.features)).sum(axis=1)
        arms, probability = highest(np.column_stack([-scores, scores]), rng)
        return Decision(
            context, arms, probability, {"weights": self.weights.copy(), "score": scores}
        )

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        # With two labels, a policy's own reward tells it the truth.
        labels = np.where(feedback.arms == 1, feedback.rewards, 1 - feedback.rewards)
        features = _with_bias(feedback.features)
        scores = (self.weights[feedback.runs] * features).sum(axis=1)
        self.weights[feedback.runs] += self.step(feedback, scores, labels)[:, None] * features

    def explain(self, decision: Decision, run: int) -> Explanation:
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
            rf"score = w · x \quad {self.update_rule()}",
            (Term("score in its favour", both, digits),),
            chances=chances_of_highest(both),
            coefficients=Coefficients(names, terms["weights"]),
        )
