"""A classifier that is trained and then left alone, as in offline learning."""

from typing import Annotated, ClassVar, Literal

import numpy as np
import scipy
from pydantic import Field

from regretlab.models.core.explanation import Explanation
from regretlab.models.core.limits import MAX_ROUNDS
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.core.settings import Whole
from regretlab.models.policies.base import AnyPolicy, Policy
from regretlab.models.policies.parts.classifier import GradientSettings, LinearScore, labels_of


class TrainOnceSettings(GradientSettings):
    """Logistic regression that learns from its first messages, and never again."""

    title: ClassVar[str] = "Train once"
    explanation_parts: ClassVar = ("coefficients",)
    kind: Literal["train-once"] = "train-once"
    train: Annotated[Whole, Field(ge=0, le=MAX_ROUNDS)] = Field(
        500, title="Rounds to train", description="It learns only from these rounds' messages."
    )

    def build(self, task: Task) -> AnyPolicy:
        return TrainOnce(self, task)


class TrainOnce(Policy[TrainOnceSettings]):
    """Take the steps of logistic regression, but only for the messages of the first rounds.

    >>> from regretlab.models.policies.trial import Trial
    >>> trial = Trial(TrainOnceSettings(eta=1, train=1), features=("drug",))
    >>> trial.pull("B", 1, 0, 0, 0, features=[1]).why(features=[1]).sentence
    'said B: the score (bias 0.50, drug 0.50) is 1.00, above 0'
    """

    def __init__(self, settings: TrainOnceSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.score = LinearScore(task)

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        return self.score.call_by_sign(self.score.of(context.features), context, rng)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        predicted = scipy.special.expit(self.score.of(feedback.features, feedback.runs))
        step = self.settings.eta * (labels_of(feedback) - predicted)
        self.score.move(feedback, step * (feedback.rounds <= self.settings.train)[:, None])

    def explain(self, decision: Decision, run: int) -> Explanation:
        return self.score.explain(decision, run, f"w is fixed after round {self.settings.train:,}")
