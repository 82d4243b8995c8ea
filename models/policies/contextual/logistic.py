"""Logistic regression by online gradient descent (Zinkevich, 2003)."""

from typing import ClassVar, Literal

import numpy as np
import scipy

from regretlab.models.core.explanation import Explanation
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import AnyPolicy, Policy
from regretlab.models.policies.parts.classifier import GradientSettings, LinearScore, labels_of


class LogisticSettings(GradientSettings):
    """Nudges its weights after every message, by how surprising the label was."""

    title: ClassVar[str] = "Logistic"
    explanation_parts: ClassVar = ("coefficients",)
    kind: Literal["logistic-regression"] = "logistic-regression"

    def build(self, task: Task) -> AnyPolicy:
        return Logistic(self, task)


class Logistic(Policy[LogisticSettings]):
    """Predict the label with chance p = 1 / (1 + exp(−w · x)), then add η (y − p) x to w.

    >>> from regretlab.models.policies.trial import Trial
    >>> trial = Trial(LogisticSettings(eta=1), features=("drug",)).pull("B", 1, features=[1])
    >>> trial.why(features=[1]).sentence
    'said B: the score (bias 0.50, drug 0.50) is 1.00, above 0'
    """

    def __init__(self, settings: LogisticSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.score = LinearScore(task)

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        return self.score.call_by_sign(self.score.of(context.features), context, rng)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        predicted = scipy.special.expit(self.score.of(feedback.features, feedback.runs))
        self.score.move(feedback, self.settings.eta * (labels_of(feedback) - predicted))

    def explain(self, decision: Decision, run: int) -> Explanation:
        rule = rf"w ← w + {self.settings.eta:g} (y − \frac{{1}}{{1 + e^{{−score}}}}) x"
        return self.score.explain(decision, run, rule)
