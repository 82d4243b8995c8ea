"""Discounted UCB."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from regretlab.models.core.protocol import Decision, Task
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.forgetful import ForgetfulSettings, ForgetfulUCB


class DiscountedUCBSettings(ForgetfulSettings):
    """UCB in which every reward counts for a little less each round."""

    title: ClassVar[str] = "Discounted UCB"
    kind: Literal["discounted-ucb"] = "discounted-ucb"
    gamma: Annotated[Number, Field(ge=0.01, le=1)] = Field(
        0.995, title="Discount γ", description="What is left of a reward's weight after a round."
    )

    def build(self, task: Task) -> AnyPolicy:
        return DiscountedUCB(self, task)


class DiscountedUCB(ForgetfulUCB[DiscountedUCBSettings]):
    def memory(self) -> str:
        return f"weights {self.settings.gamma:g}^{{age}}"

    def commit(self, decision: Decision) -> None:
        self.tally.fade(self.settings.gamma)
