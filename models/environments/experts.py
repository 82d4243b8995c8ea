"""Experts: advisers whose chance of being right may change over time."""

from typing import Annotated, Literal, Self, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field, SerializeAsAny, model_validator

from regretlab.models.core.arrays import Floats
from regretlab.models.core.settings import Settings, Share, by_kind, of_kind


class Expert(Settings):
    kind: str

    def accuracy_at(self, round: int, horizon: int) -> float:
        """The expected reward of following this expert in `round`."""
        raise NotImplementedError

    def rewards(self, accuracy: float, dice: Floats) -> Floats:
        """What following it pays in each run, given a uniform die for each."""
        return (dice < accuracy).astype(np.float64)


class FixedExpert(Expert):
    """Right with the same chance in every round."""

    kind: Literal["fixed"] = "fixed"
    accuracy: Share = Field(0.6, title="Accuracy")

    def accuracy_at(self, round: int, horizon: int) -> float:
        return self.accuracy


class ChangingExpert(Expert):
    """Moves in a straight line from `start` in round 1 to `end` at the horizon."""

    start: Share
    end: Share

    def accuracy_at(self, round: int, horizon: int) -> float:
        return self.start + (self.end - self.start) * (round - 1) / max(horizon - 1, 1)

    @model_validator(mode="after")
    def _moves_as_its_kind_says(self) -> Self:
        kind = "improving" if self.end > self.start else "fading"
        if self.end != self.start and kind != self.kind:
            raise ValueError(
                f"an expert that goes from {self.start:g} to {self.end:g} is not {self.kind}. "
                f'Swap start and end, or use the kind "{kind}"'
            )
        return self


class ImprovingExpert(ChangingExpert):
    kind: Literal["improving"] = "improving"
    start: Share = Field(0.3, title="First accuracy")
    end: Share = Field(0.9, title="Last accuracy")


class FadingExpert(ChangingExpert):
    kind: Literal["fading"] = "fading"
    start: Share = Field(0.9, title="First accuracy")
    end: Share = Field(0.3, title="Last accuracy")


class SequenceExpert(Expert):
    """Earns a fixed list of rewards, over and over."""

    kind: Literal["sequence"] = "sequence"
    pattern: tuple[Share, ...] = Field((1.0, 0.0), min_length=1, title="Pattern")

    def accuracy_at(self, round: int, horizon: int) -> float:
        return self.pattern[(round - 1) % len(self.pattern)]

    def rewards(self, accuracy: float, dice: Floats) -> Floats:
        return np.full_like(dice, accuracy)


EXPERTS: dict[str, type[Expert]] = by_kind(
    FixedExpert, ImprovingExpert, FadingExpert, SequenceExpert
)

AnyExpert: TypeAlias = Annotated[
    SerializeAsAny[Expert], BeforeValidator(lambda table: of_kind(table, EXPERTS, "fixed"))
]
