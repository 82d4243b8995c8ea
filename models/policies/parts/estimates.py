"""Estimates of the arms' means that may start high, and may forget (Sutton and Barto, 2.5, 2.6)."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import Integers, PerRun
from regretlab.models.core.declarations import Needs
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Auto, Number
from regretlab.models.policies.parts.prior import PrimedSettings
from regretlab.models.policies.parts.tally import Tally


class EstimatingSettings(PrimedSettings):
    needs: ClassVar[Needs] = Needs(bounded_rewards=False)
    initial: Annotated[Number, Field(ge=-1e9, le=1e9)] | Auto = Field(
        "auto",
        title="First estimate",
        description="What it assumes of an untried arm. Auto tries every arm first.",
    )
    step: Annotated[Number, Field(gt=0, le=1)] | Auto = Field(
        "auto",
        title="Step size",
        description="How far an estimate moves towards a reward. Auto is 1/n: the plain mean.",
    )

    @property
    def update_rule(self) -> str:
        """What a formula must add, if the means are not plain ones."""
        return "" if self.step == "auto" else rf" \quad mean ← mean + {self.step:g} (r − mean)"


class Estimates(Tally):
    """With a constant step, recent rewards count for more than old ones."""

    def __init__(self, task: Task, settings: EstimatingSettings) -> None:
        super().__init__(task, settings)
        self._step = settings.step
        if settings.initial != "auto":
            self.means[self.pulls == 0] = settings.initial

    def add(self, feedback: Feedback) -> tuple[Integers, PerRun]:
        if self._step == "auto":
            return super().add(feedback)
        old = self.means.take(feedback.cells(self.means.shape[1]))
        old = np.where(np.isinf(old), feedback.rewards, old)
        cells, pulls = super().add(feedback)
        self.means.ravel()[cells] = old + self._step * (feedback.rewards - old)
        return cells, pulls
