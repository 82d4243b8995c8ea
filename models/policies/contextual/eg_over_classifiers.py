"""EG whose experts are classifiers that go on learning."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.explanation import Explanation
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.environments.changes import Era
from regretlab.models.policies.base import AnyPolicy, Policy
from regretlab.models.policies.contextual.logistic import LogisticSettings
from regretlab.models.policies.contextual.perceptron import PerceptronSettings
from regretlab.models.policies.contextual.train_once import TrainOnceSettings
from regretlab.models.policies.experts.eg import EGSettings
from regretlab.models.policies.parts.advice import FollowAdvice
from regretlab.models.policies.parts.classifier import ClassifierSettings, labels_of
from regretlab.models.policies.parts.weighted import LearningRate
from regretlab.models.policies.registry import AnyPolicySettings


class EGOverClassifiersSettings(ClassifierSettings):
    """Runs several classifiers side by side, and follows one of them drawn by EG's weights."""

    title: ClassVar[str] = "EG of classifiers"
    explanation_parts: ClassVar = ("weighted",)
    kind: Literal["eg-over-classifiers"] = "eg-over-classifiers"
    eta: LearningRate = Field("auto", title="Learning rate η", description="As for EG.")
    experts: tuple[AnyPolicySettings, ...] = Field(
        default_factory=lambda: (PerceptronSettings(), LogisticSettings(), TrainOnceSettings()),
        min_length=2,
        max_length=16,
    )

    def objection(self, task: Task, eras: Sequence[Era]) -> str | None:
        for expert in self.experts:
            if not isinstance(expert, ClassifierSettings) or isinstance(expert, type(self)):
                return f"cannot have {expert.title} among its experts. Use plain classifiers"
        return super().objection(task, eras)

    def build(self, task: Task) -> AnyPolicy:
        return EGOverClassifiers(self, task)


class EGOverClassifiers(Policy[EGOverClassifiersSettings]):
    """Ask every classifier, and follow one drawn by EG. Then EG and all the classifiers learn.

    Here the first classifier was right and the second was wrong.

    >>> from regretlab.models.policies.trial import Trial
    >>> two = (PerceptronSettings(), LogisticSettings())
    >>> trial = Trial(EGOverClassifiersSettings(eta=1, experts=two), features=("drug",))
    >>> trial.pull("B", 1, features=[1], advice=[1, 0]).show("chance", features=[1])
    chance: 0.731 0.269
    """

    def __init__(self, settings: EGOverClassifiersSettings, task: Task) -> None:
        super().__init__(settings, task)
        names = tuple(expert.label or expert.title for expert in settings.experts)
        self.eg = FollowAdvice(EGSettings(eta=settings.eta), task, names)
        self.experts = [expert.build(task) for expert in settings.experts]

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        advice = np.column_stack([expert.choose(context, rng).arms for expert in self.experts])
        return self.eg.choose(context._replace(advice=advice), rng)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        labels = labels_of(feedback)
        every = np.hstack([1 - labels, labels]) if self.task.arms == 2 else labels
        self.eg.learn(feedback._replace(all_rewards=every), rng)
        for expert in self.experts:
            expert.learn(feedback, rng)

    def explain(self, decision: Decision, run: int) -> Explanation:
        return self.eg.explain(decision, run)
