"""What every world has in common."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

import numpy as np
from pydantic import Field, model_validator

from regretlab.models.core.arrays import Arms, Floats, RunsByArms
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.limits import MAX_ARMS
from regretlab.models.core.protocol import Context, Payout, Structure
from regretlab.models.core.settings import Name, Settings, Share, Whole
from regretlab.models.core.streams import Streams
from regretlab.models.tables.reading import Reading

ArmCount: TypeAlias = Annotated[Whole, Field(ge=2, le=MAX_ARMS)]
Means: TypeAlias = Annotated[tuple[Share, ...], Field(min_length=2, max_length=MAX_ARMS)]
#: Asks the policy what it would choose, with random bits that are not the policy's own.
Rehearse: TypeAlias = Callable[[Context], Arms]


@dataclass(frozen=True)
class Venue:
    """Where and when a world is set going."""

    runs: int
    arms: int
    horizon: int
    #: The rounds that were played before this world came.
    after: int
    streams: Streams


class Environment:
    """A world in play. Each policy has its own copy, and all copies draw the same luck."""

    #: Whether what it pays is the same whatever the policy does.
    oblivious = True

    def observe(self, round: int, luck: np.random.Generator, rehearse: Rehearse) -> Context:
        """What the policy may see before it chooses."""
        return Context(round)

    def pay(
        self, context: Context, arms: Arms, luck: np.random.Generator, rehearse: Rehearse
    ) -> Payout:
        """The rewards of this round, given the arms that were really pulled."""
        raise NotImplementedError

    def means(self, round: int, state: int = 0) -> RunsByArms | None:
        """The true means in `round`, for display, or None where there is no such thing."""
        return None

    def coefficients(self, state: int) -> Floats | None:
        """The true values of what a linear policy estimates, for display."""
        return None


class EnvironmentSettings(Settings):
    """An `[environment]` table. The first line of a subclass's docstring is shown to the user."""

    title: ClassVar[str]
    #: The field's word for an arm of this world.
    noun: ClassVar[str] = "arm"
    #: The feedback of a scenario that does not name one.
    usual_feedback: ClassVar[Literal["bandit", "full"]] = "bandit"
    #: The kinds of policy that the window brings in with a world that needs its own.
    usual_policies: ClassVar[tuple[str, ...]] = ()
    #: What the one who can be swapped in is called.
    opponent: ClassVar[str] = "adversary"

    kind: str
    names: tuple[Name, ...] | None = None

    @property
    def arm_count(self) -> int | None:
        """None for a world that fits any number of arms."""
        raise NotImplementedError

    @property
    def usual_names(self) -> tuple[str, ...]:
        return tuple(letter(arm) for arm in range(self.arm_count or 0))

    @property
    def structure(self) -> Structure:
        return Structure()

    @property
    def summary(self) -> str:
        """A word or two for the mark of a change to this world."""
        return self.title

    @property
    def is_hostile(self) -> bool:
        """Whether this is a world with the opponent in it."""
        return False

    def opponents(self) -> dict[str, dict[str, Any]]:
        """The hostile worlds that can take its place, by description, the usual one first."""
        if self.structure.has_context:
            return {}
        return {
            "Adversary that knows the strategy": {"kind": "adversary", "sees": "strategy"},
            "Adversary that sees each choice": {"kind": "adversary", "sees": "choice"},
        }

    @property
    def recorded_rounds(self) -> int | None:
        """How many rounds the world can last, if it is a recording."""
        return None

    @property
    def reading(self) -> Reading | None:
        """The data that the world plays, if it is made from a file."""
        return None

    @property
    def length(self) -> int | None:
        """The longest horizon that the world allows, if it is made from a file."""
        return None

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know beyond the settings, such as how a file was read."""
        return ()

    def describe(self, message: int) -> str:
        """One of `Payout.messages`, as a person would read it."""
        return ""

    @property
    def differs_by_run(self) -> bool:
        """Whether each run has means of its own."""
        return False

    @property
    def rehearses(self) -> bool:
        """Whether the world asks a policy what it would do."""
        return False

    def with_means(self, means: Sequence[float]) -> Self:
        """This world after a `means` change."""
        raise ScenarioError(
            f'a world of kind "{self.kind}" has no means to edit. Replace the world'
        )

    def build(self, venue: Venue) -> Environment:
        raise NotImplementedError

    @model_validator(mode="after")
    def _names_tell_arms_apart(self) -> Self:
        if self.names is None:
            return self
        if self.arm_count not in (None, len(self.names)):
            raise ValueError(
                f"names lists {len(self.names)} for {self.arm_count} {self.noun}s. Give one each"
            )
        if "" in self.names:
            raise ValueError(f"names holds an empty name. Give each {self.noun} one")
        for name, count in Counter(self.names).items():
            if count > 1:
                raise ValueError(f'names holds "{name}" twice. Make each name different')
        return self


def letter(arm: int) -> str:
    """The name of an arm that has none: A, B, …, Z, AA, AB and so on."""
    more, last = divmod(arm, 26)
    return (letter(more - 1) if more else "") + chr(ord("A") + last)
