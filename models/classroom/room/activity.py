"""What the three activities have in common."""

from typing import Any, ClassVar, Literal, TypeAlias

#: Plain data, as it travels and as it is stored.
Plain: TypeAlias = dict[str, Any]
Phase: TypeAlias = Literal["running", "stopped", "revealed"]
Rows: TypeAlias = list[list[object]]


class Activity:
    """A player is named by their number, in the order of joining."""

    kind: ClassVar[str]

    def __init__(self) -> None:
        self.phase: Phase = "running"

    def admit(self, player: int) -> None:
        """Someone is here, from the start or late."""

    def drop(self, player: int) -> None:
        """The lecturer has removed them."""

    def turn_of(self, player: int) -> int | None:
        """The number of the move that they may make now, if any. A repeated move has an old one."""
        raise NotImplementedError

    @property
    def choice_count(self) -> int:
        raise NotImplementedError

    def move(self, player: int, choice: int) -> None:
        raise NotImplementedError

    def for_phone(self, player: int) -> Plain:
        """It holds no true mean, seed or answer until the lecturer has revealed it."""
        raise NotImplementedError

    def for_projector(self) -> Any:
        raise NotImplementedError

    def rows(self, names: dict[int, str]) -> Rows:
        """For a CSV file, with a header."""
        raise NotImplementedError
