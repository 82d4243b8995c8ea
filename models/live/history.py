"""The story of the focus run: every recent round, and all earlier ones in bins."""

from collections import deque
from typing import NamedTuple

import numpy as np

from regretlab.models.arrays import Floats
from regretlab.models.protocol import Decision, Payout

RECENT_ROUNDS = 30
_BINS = 256


class Moment(NamedTuple):
    round: int
    arm: int
    #: What every arm paid, seen or not.
    rewards: Floats
    saw_all: bool
    #: 1 for up and 0 for down, where experts make calls.
    outcome: float | None


class History:
    """When the bins are full, neighbours merge, so the size never grows."""

    def __init__(self, run: int, arms: int) -> None:
        self.run = run
        self.recent: deque[Moment] = deque(maxlen=RECENT_ROUNDS)
        self._width = 1
        self._pulls = np.zeros((_BINS, arms))
        self._weights = np.zeros((_BINS, arms))

    def add(self, decision: Decision, payout: Payout, saw_all: bool) -> None:
        round, run = decision.context.round, self.run
        if round > _BINS * self._width:
            self._width *= 2
            for sums in (self._pulls, self._weights):
                sums[: _BINS // 2] = sums[::2] + sums[1::2]
                sums[_BINS // 2 :] = 0
        arm, place = int(decision.arms[run]), (round - 1) // self._width
        self._pulls[place, arm] += 1
        if decision.weights is not None:
            self._weights[place] += decision.weights[run]
        outcome = None if payout.outcome is None else float(payout.outcome[run])
        self.recent.append(Moment(round, arm, payout.rewards[run].copy(), saw_all, outcome))

    def pull_shares(self) -> tuple[Floats, Floats]:
        """The edges of the bins in rounds, and each arm's share of the pulls in each bin."""
        return self._averaged(self._pulls)

    def weights(self) -> tuple[Floats, Floats]:
        """The edges of the bins in rounds, and each arm's mean weight in each bin."""
        return self._averaged(self._weights)

    def _averaged(self, sums: Floats) -> tuple[Floats, Floats]:
        played = self.recent[-1].round if self.recent else 0
        edges = np.append(np.arange(0.0, played, self._width), played)
        return edges, sums[: len(edges) - 1] / np.diff(edges)[:, None]
