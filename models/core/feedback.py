"""Which rewards reach a policy, and when."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from regretlab.models.core.limits import MAX_ROUNDS
from regretlab.models.core.settings import Settings, Whole


class FeedbackSettings(Settings):
    """The `[feedback]` table."""

    kind: Literal["bandit", "full"] = Field(
        "bandit",
        title="Feedback",
        description="Bandit: a policy sees the reward of its own pull. Full: it sees them all.",
    )
    delay: Annotated[Whole, Field(ge=0, le=MAX_ROUNDS)] = Field(
        0, title="Delay", description="A reward arrives after the choice this many rounds later."
    )
    #: Each reward draws its own delay, uniformly from 0 to twice `delay`.
    random: bool = False
    batch: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] = Field(
        1, title="Batch", description="Rewards are held, and arrive together every so many rounds."
    )

    @model_validator(mode="after")
    def _one_way_to_be_late(self) -> Self:
        if self.delay and self.batch > 1:
            raise ValueError("delay and batch cannot be combined. Set delay to 0 or batch to 1")
        if self.random and not self.delay:
            raise ValueError("random needs a delay to be its mean. Set delay, or remove random")
        return self

    @property
    def summary(self) -> str:
        if self.delay:
            return f"{'Random delay' if self.random else 'Delay'} {self.delay:,}"
        return f"Batches of {self.batch:,}" if self.batch > 1 else f"{self.kind.title()} feedback"

    @property
    def longest_wait(self) -> int:
        """The most rounds that a reward spends in flight."""
        return self.delay * (1 + self.random) + self.batch - 1

    def due(self, round: int) -> int:
        """The round after whose choice the reward of `round` arrives, unless that is random."""
        return round + self.delay + -round % self.batch
