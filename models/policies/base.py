"""What every policy has in common."""

from typing import ClassVar, Generic, TypeVar

import numpy as np

from regretlab.models.explanation import Explanation
from regretlab.models.protocol import Context, Decision, Feedback, Task
from regretlab.models.settings import Name, Settings


class PolicySettings(Settings):
    """A `[[policies]]` table. The first line of a subclass's docstring is shown to the user."""

    title: ClassVar[str]
    needs_full_feedback: ClassVar[bool] = False

    kind: str
    label: Name = ""
    #: A hidden policy is played like any other, and left off the plots.
    hidden: bool = False

    @property
    def recorded_rounds(self) -> int | None:
        """How many rounds the policy can last, if it is a recording."""
        return None

    def plays_like(self, other: "PolicySettings") -> bool:
        """Whether the two differ at most in how they are shown."""
        return self.model_copy(update={"label": other.label, "hidden": other.hidden}) == other

    def extra_numbers(self, arms: int, horizon: int) -> int:
        """How many numbers a run keeps beyond a few for each arm, for the memory estimate."""
        return 0

    def build(self, task: Task) -> "AnyPolicy":
        raise NotImplementedError


S = TypeVar("S", bound=PolicySettings, covariant=True)


class Policy(Generic[S]):
    """A learner in all runs at once. A round calls these methods from top to bottom."""

    def __init__(self, settings: S, task: Task) -> None:
        self.settings = settings
        self.task = task

    def prepare(self, rng: np.random.Generator) -> None:
        """Do any work that must precede the choice and changes state."""

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        """Pick an arm for every run. This changes no state, so an adversary can rehearse it."""
        raise NotImplementedError

    def commit(self, decision: Decision) -> None:
        """Take note of pulls that were really made."""

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        """Take in rewards for some of the runs."""

    def explain(self, decision: Decision, run: int) -> Explanation:
        """Say why `run` chose as it did, from the decision and not from what was learned since."""
        raise NotImplementedError


AnyPolicy = Policy[PolicySettings]
