"""Frozen copies of a state, from which any round can be reached by a short replay."""

import copyreg
import io
import pickle
from operator import sub
from time import perf_counter
from typing import Generic, TypeVar

from regretlab.models.tables.reading import Reading, by_reference

T = TypeVar("T")

_FIRST_SPACING = 100
_MOST_SPACED = 256
_MOST_RECENT = 24
#: These are kept whatever their size, or a step back in a large scenario would replay all of it.
_FEWEST_RECENT = 2
#: A recent copy is made once play has taken this many times as long as the last copy did.
_PLAY_PER_COPY = 15
#: Less play than this is replayed too quickly to notice.
_LEAST_SECONDS = 0.010


def _frozen(state: object) -> bytes:
    """A world's data is left out, since it is large and never changes."""
    pickler = pickle.Pickler(copy := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {Reading: by_reference}
    pickler.dump(state)
    return copy.getvalue()


class Checkpoints(Generic[T]):
    """Evenly spaced copies for seeking, and recent ones for stepping back.

    The spaced copies are thinned to every other one whenever they grow too many or too large. The
    recent ones are thinned so that they lie closest together near the newest.
    """

    def __init__(self) -> None:
        self.spacing = _FIRST_SPACING
        self._spaced: dict[int, bytes] = {}
        #: The oldest comes first.
        self._recent: dict[int, bytes] = {}
        self._seconds_to_copy = 0.0
        self._seconds_played = 0.0

    @property
    def size(self) -> int:
        """In bytes."""
        return _size(self._spaced | self._recent)

    def keep(self, round: int, state: T, budget: int) -> None:
        """Keep a copy of `state`. Call at multiples of `spacing`."""
        self._seconds_played = 0
        if round not in self._spaced and (copy := self._copy(state)):
            self._spaced[round] = self._recent[round] = copy
            self.fit(budget)

    def offer(self, round: int, state: T, budget: int, seconds: float) -> None:
        """Keep a recent copy if enough play has gone by. `seconds` is what the latest took."""
        self._seconds_played += seconds
        if self._seconds_played > max(_PLAY_PER_COPY * self._seconds_to_copy, _LEAST_SECONDS):
            self._seconds_played = 0
            if round not in self._recent and (copy := self._copy(state)):
                self._recent[round] = copy
                self.fit(budget)

    def fit(self, budget: int) -> None:
        while len(self._recent) > (
            _MOST_RECENT if _size(self._recent) <= budget / 4 else _FEWEST_RECENT
        ):
            del self._recent[self._least_missed()]
        while len(self._spaced) > _MOST_SPACED or _size(self._spaced) > budget * 3 / 4:
            self.spacing *= 2
            self._spaced = {r: copy for r, copy in self._spaced.items() if r % self.spacing == 0}

    def _least_missed(self) -> int:
        """The recent copy that would leave the shortest gap, for its distance from the newest."""
        *older, _, newest = self._recent
        kept = sorted({0, *self._spaced, *self._recent})
        gaps = dict(zip(kept[1:], map(sub, [*kept[2:], kept[-1]], kept), strict=False))
        return min(older, key=lambda r: (r not in self._spaced) * gaps[r] / abs(newest - r))

    def nearest(self, round: int) -> int:
        """The latest round with a copy, up to `round`; 0 if there is none."""
        return max((kept for kept in self._spaced | self._recent if kept <= round), default=0)

    def thaw(self, round: int) -> T:
        state: T = pickle.loads(self._spaced.get(round) or self._recent[round])
        return state

    def forget_after(self, round: int) -> None:
        self._spaced = {kept: copy for kept, copy in self._spaced.items() if kept <= round}
        self._recent = {kept: copy for kept, copy in self._recent.items() if kept <= round}
        if not self._spaced:
            self.spacing = _FIRST_SPACING

    def _copy(self, state: T) -> bytes | None:
        began = perf_counter()
        try:
            return _frozen(state)
        except Exception:
            return None  # A user's policy may hold a lambda. It is then replayed from the start.
        finally:
            self._seconds_to_copy = perf_counter() - began


def _size(copies: dict[int, bytes]) -> int:
    return sum(map(len, copies.values()))
