"""The perceptron (Rosenblatt, 1958)."""

from typing import ClassVar, Literal

from regretlab.models.core.arrays import PerRun
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.classifier import ClassifierSettings, LinearClassifier


class PerceptronSettings(ClassifierSettings):
    """Moves its weights by a whole step after each mistake, so noisy labels never let it settle."""

    title: ClassVar[str] = "Perceptron"
    kind: Literal["perceptron"] = "perceptron"

    def build(self, task: Task) -> AnyPolicy:
        return Perceptron(self, task)


class Perceptron(LinearClassifier[PerceptronSettings]):
    def step(self, feedback: Feedback, scores: PerRun, labels: PerRun) -> PerRun:
        sign = 2 * labels - 1
        return sign * (sign * scores <= 0)

    def update_rule(self) -> str:
        return "w ← w + y x if y · score ≤ 0, with y = ±1"
