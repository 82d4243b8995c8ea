"""The two classes that a user's policy can stand on."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from regretlab.models.core.arrays import Floats, Integers


class _Form:
    #: How many arms there are, the horizon, and the round that is being played, from 1.
    arms: int
    rounds: int
    round: int = 1
    #: What is shown before the choice, in a world that shows anything.
    features: Any = None
    state: Any = None

    def start(self) -> None:
        """Set up whatever the policy remembers."""


class SimplePolicy(_Form):
    """A policy for one run, in plain Python. Numbers in the class body are its settings."""

    #: Use this for all chance, so that the same seed gives the same run.
    random: random.Random
    #: `choose` may set these for "Why this arm?": a few words, and a number for each arm.
    why: str = ""
    scores: Sequence[float] | None = None

    def choose(self) -> int:
        """The arm to pull, from 0 to `self.arms` − 1."""
        raise NotImplementedError

    def learn(self, arm: int, reward: float) -> None:
        """Take in the reward of an earlier pull."""

    def learn_all(self, rewards: list[float]) -> None:
        """Take in every arm's reward. A policy that defines this needs full feedback."""


class ArrayPolicy(_Form):
    """A policy for all runs at once, in NumPy. Its settings are as for `SimplePolicy`."""

    runs: int
    random: np.random.Generator
    #: Shape [runs, arms].
    scores: Floats | None = None

    def choose(self) -> Integers:
        """An arm for each run."""
        raise NotImplementedError

    def learn(self, runs: Integers, arms: Integers, rewards: Floats) -> None:
        """Take in one reward for each of some runs."""

    def learn_all(self, runs: Integers, rewards: Floats) -> None:
        """The same, with shape [len(runs), arms]. Defining this asks for full feedback."""
