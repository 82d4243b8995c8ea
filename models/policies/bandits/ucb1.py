"""UCB1 (Auer, Cesa-Bianchi and Fischer, 2002)."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Auto, Number
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.index import IndexPolicy, with_t
from regretlab.models.policies.parts.prior import PrimedSettings


class UCB1Settings(PrimedSettings):
    """Pulls the arm whose mean could plausibly be highest."""

    title: ClassVar[str] = "UCB1"
    kind: Literal["ucb1"] = "ucb1"
    scale: Annotated[Number, Field(ge=0, le=100)] = Field(
        1.0, title="Bonus scale", description="Multiplies the bonus. 0.5 amounts to δ = 2/t."
    )
    delta: Annotated[Number, Field(ge=1e-300, lt=1)] | Auto = Field(
        "auto",
        title="Fixed δ",
        description="The chance that an error bar misses its mean. Auto shrinks it as 2/t⁴.",
    )

    def build(self, task: Task) -> AnyPolicy:
        return UCB1(self, task)


class UCB1(IndexPolicy[UCB1Settings]):
    def __init__(self, settings: UCB1Settings, task: Task) -> None:
        super().__init__(settings, task)
        #: 1/√n. Roots are slow, and a round changes only one of them in each run.
        self._narrowing: RunsByArms = 1 / np.sqrt(self.tally.divisor)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        cells, pulls = self.tally.add(feedback)
        self._narrowing.ravel()[cells] = np.reciprocal(np.sqrt(pulls))

    def bonus(self) -> RunsByArms:
        """Hoeffding's radius √(ln(2/δ) / 2n). At δ = 2/t⁴ that is √(2 ln t / n)."""
        scale, delta = self.settings.scale, self.settings.delta
        total = self.tally.total
        if delta != "auto":
            width = np.log(2 / delta) / 2
        elif np.count_nonzero(total != total.item(0)):
            width = 2 * self.tally.log_total
        else:  # one number is quicker than one for each run
            width = 2 * np.log(max(total.item(0), 1))
        bonus: RunsByArms = scale * np.sqrt(width) * self._narrowing
        return bonus

    def formula(self, seen: float) -> str:
        scale, delta = self.settings.scale, self.settings.delta
        start = "index = mean + " + ("" if scale == 1 else f"{scale:g} ")
        if delta == "auto":
            return with_t(start + r"\sqrt{\frac{2 ln t}{n}}", seen)
        return start + rf"\sqrt{{\frac{{ln(2/δ)}}{{2 n}}}} \quad δ = {delta:g}"
