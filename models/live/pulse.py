"""How the window can tell which user's policy is at work, even if that policy never returns."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Pulse:
    def __init__(self, cells: Any = None) -> None:
        """`cells` is four zeros, in memory that both processes share."""
        self._cells = [0, 0, 0, 0] if cells is None else cells

    @contextmanager
    def inside(self, place: int, round: int) -> Iterator[None]:
        """The policy at this place in the scenario is about to run a user's code."""
        self._cells[:] = 1, place, round, self.beats + 1
        try:
            yield
        finally:
            self._cells[0] = 0

    @property
    def is_inside(self) -> bool:
        return bool(self._cells[0])

    @property
    def place(self) -> int:
        return int(self._cells[1])

    @property
    def round(self) -> int:
        return int(self._cells[2])

    @property
    def beats(self) -> int:
        """How often a user's code has been entered. It stands still while that code hangs."""
        return int(self._cells[3])
