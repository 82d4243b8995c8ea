"""What the server tells the window, beside the board."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listening:
    port: int
    code: str


@dataclass(frozen=True)
class Trouble:
    text: str
    #: Whether the server has given up.
    is_fatal: bool = False
