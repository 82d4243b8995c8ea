"""EG whose experts are classifiers that go on learning."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Arms
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.environments.changes import Era
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.contextual.logistic import LogisticSettings, TrainOnceSettings
from regretlab.models.policies.contextual.perceptron import PerceptronSettings
from regretlab.models.policies.experts.eg import EGSettings
from regretlab.models.policies.parts.advice import FollowAdvice
from regretlab.models.policies.parts.classifier import ClassifierSettings
from regretlab.models.policies.parts.weighted import LearningRate
from regretlab.models.policies.registry import AnyPolicySettings


class EGOverClassifiersSettings(ClassifierSettings):
    """Runs several classifiers side by side, and follows one of them drawn by EG's weights."""

    title: ClassVar[str] = "EG of classifiers"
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


class EGOverClassifiers(FollowAdvice):
    def __init__(self, settings: EGOverClassifiersSettings, task: Task) -> None:
        names = tuple(expert.label or expert.title for expert in settings.experts)
        super().__init__(settings, task, EGSettings(eta=settings.eta), names)
        self.experts = [expert.build(task) for expert in settings.experts]

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        advice = np.column_stack([expert.choose(context, rng).arms for expert in self.experts])
        return super().choose(context._replace(advice=advice), rng)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        # With two labels, the reward of one gives that of the other.
        own = feedback.rewards[:, None]
        both = np.where(feedback.arms[:, None] == np.arange(2), own, 1 - own)
        super().learn(feedback._replace(all_rewards=both), rng)
        for expert in self.experts:
            expert.learn(feedback, rng)

    def rehearse(self, context: Context, rng: np.random.Generator) -> Arms:
        return self.choose(context, rng).arms
