"""The table in which the side panel shows a world, and lets the user edit it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class WorldColumn:
    title: str
    #: The text of each row.
    cells: Sequence[str]
    #: From a row and what was typed there, to the edited world. Without it the column is fixed.
    edit: Callable[[int, str], Any] | None = None
    #: The window itself knows how to edit the arms' names and their means.
    holds: Literal["names", "means", "other"] = "other"
    #: If there are any, a cell is edited by picking one of these.
    choices: tuple[str, ...] = ()
    numeric: bool = True


def as_cells(numbers: Iterable[float]) -> list[str]:
    return [f"{number:.6g}" for number in numbers]


def replaced(entries: Sequence[Item], place: int, entry: Any) -> list[Item]:
    return [*entries[:place], entry, *entries[place + 1 :]]
