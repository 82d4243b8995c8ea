"""What the two UCB policies for a changing world share (Garivier and Moulines, 2011)."""

from typing import Annotated, ClassVar, TypeVar

import numpy as np
from pydantic import Field

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.settings import Number
from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.parts.index import IndexPolicy, with_t


class ForgetfulSettings(PolicySettings):
    can_be_queued: ClassVar[bool] = True
    scale: Annotated[Number, Field(ge=0, le=100)] = Field(
        0.5, title="Bonus scale", description="Multiplies UCB1's bonus."
    )


S = TypeVar("S", bound=ForgetfulSettings, covariant=True)


class ForgetfulUCB(IndexPolicy[S]):
    """UCB1 on a tally from which old rewards fade, so an arm left alone looks unknown again."""

    def memory(self) -> str:
        """What the tally holds, in TeX."""
        raise NotImplementedError

    def bonus(self) -> RunsByArms:
        pulls = np.maximum(self.tally.pulls, 1e-100)
        return self.settings.scale * np.sqrt(2 * self.tally.log_total / pulls)

    def formula(self, seen: float) -> str:
        index = rf"index = mean + {self.settings.scale:g} \sqrt{{\frac{{2 ln t}}{{n}}}}"
        return rf"{with_t(index, seen)} \quad {self.memory()}"
