"""Frozen copies of a state, from which any round can be reached by a short replay."""

import copyreg
import io
import pickle
from typing import Generic, TypeVar

from regretlab.models.tables.reading import Reading, by_reference

T = TypeVar("T")

INTERVAL = 50
#: Copying takes a seventh of the time of play at `INTERVAL`, which only seeking has need of.
PLAY_INTERVAL = 2 * INTERVAL
_MOST = 256


def _frozen(state: object) -> bytes:
    """A world's data is left out, since it is large and never changes."""
    pickler = pickle.Pickler(copy := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {Reading: by_reference}
    pickler.dump(state)
    return copy.getvalue()


class Checkpoints(Generic[T]):
    """Evenly spaced copies, thinned to every other one whenever they grow too many or too large.

    The latest copy is kept whatever the spacing, so that a step back stays quick in a long run.
    """

    def __init__(self) -> None:
        self._copies: dict[int, bytes] = {}
        self._spacing = PLAY_INTERVAL
        self._latest = 0

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(map(len, self._copies.values()))

    def offer(self, round: int, state: T, budget: int) -> None:
        """Keep a copy of `state`. Call at multiples of `INTERVAL`."""
        if round in self._copies:
            return
        if self._latest % self._spacing:
            self._copies.pop(self._latest, None)
        try:
            self._copies[round] = _frozen(state)
        except Exception:
            return  # A user's policy may hold a lambda, say. It is then replayed from the start.
        self._latest = round
        self.fit(budget)

    def fit(self, budget: int) -> None:
        while len(self._copies) > _MOST or self.size > budget:
            if len(self._copies) == 1:
                self._copies.clear()
                return
            self._spacing *= 2
            self._copies = {
                round: copy
                for round, copy in self._copies.items()
                if round % self._spacing == 0 or round == self._latest
            }

    def nearest(self, round: int) -> int:
        """The latest round with a copy, up to `round`; 0 if there is none."""
        return max((kept for kept in self._copies if kept <= round), default=0)

    def thaw(self, round: int) -> T:
        state: T = pickle.loads(self._copies[round])
        return state

    def forget_after(self, round: int) -> None:
        self._copies = {kept: copy for kept, copy in self._copies.items() if kept <= round}
        if not self._copies:
            self._spacing = PLAY_INTERVAL
