"""Which place in the palette each policy gets, so that UCB1 looks the same in every scenario."""

from collections.abc import Sequence
from itertools import count

_USUAL = {
    "epsilon-first": 0,
    "epsilon-greedy": 1,
    "follow-recent-leader": 1,
    "ucb1": 2,
    "follow-the-leader": 2,
    "thompson": 3,
    "fixed-share": 3,
    "exp3": 4,
    "eg": 4,
    "linucb": 5,
    "gittins": 4,
    "q-learning": 1,
    "optimistic": 2,
    "psrl": 3,
    "recorded": 7,
    "crowd": 7,
}


def assign_colours(kinds: Sequence[str], held: Sequence[int | None]) -> list[int]:
    """Those that hold a place keep it, then come the usual places, then the first free ones."""
    places = list(held)
    for index, kind in enumerate(kinds):
        if places[index] is None and _USUAL.get(kind) not in places:
            places[index] = _USUAL[kind]
    free = (place for place in count() if place not in places)
    return [next(free) if place is None else place for place in places]
