"""Logistic regression by online gradient descent, and the same with its learning switched off."""

from typing import Annotated, ClassVar, Literal, TypeVar

import scipy
from pydantic import Field

from regretlab.models.core.arrays import PerRun
from regretlab.models.core.limits import MAX_ROUNDS
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Number, Whole
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.classifier import ClassifierSettings, LinearClassifier


class GradientSettings(ClassifierSettings):
    eta: Annotated[Number, Field(ge=0, le=100)] = Field(
        0.1, title="Learning rate η", description="The size of each step."
    )


class LogisticSettings(GradientSettings):
    """Nudges its weights after every message, by how surprising the label was."""

    title: ClassVar[str] = "Logistic"
    kind: Literal["logistic-regression"] = "logistic-regression"

    def build(self, task: Task) -> AnyPolicy:
        return Logistic(self, task)


class TrainOnceSettings(GradientSettings):
    """Logistic regression that learns from its first messages, and never again."""

    title: ClassVar[str] = "Train once"
    kind: Literal["train-once"] = "train-once"
    train: Annotated[Whole, Field(ge=0, le=MAX_ROUNDS)] = Field(
        500, title="Rounds to train", description="It learns only from these rounds' messages."
    )

    def build(self, task: Task) -> AnyPolicy:
        return TrainOnce(self, task)


S = TypeVar("S", bound=GradientSettings, covariant=True)


class Logistic(LinearClassifier[S]):
    def step(self, feedback: Feedback, scores: PerRun, labels: PerRun) -> PerRun:
        step: PerRun = self.settings.eta * (labels - scipy.special.expit(scores))
        return step

    def update_rule(self) -> str:
        return rf"w ← w + {self.settings.eta:g} (y − \frac{{1}}{{1 + e^{{−score}}}}) x"


class TrainOnce(Logistic[TrainOnceSettings]):
    def step(self, feedback: Feedback, scores: PerRun, labels: PerRun) -> PerRun:
        return super().step(feedback, scores, labels) * (feedback.rounds <= self.settings.train)

    def update_rule(self) -> str:
        return f"w is fixed after round {self.settings.train:,}"
