"""Who is in a room, and what they are doing.

A room changes only by events, so the list of its events is all that need be stored.
"""

import unicodedata
from dataclasses import dataclass
from itertools import count
from typing import Any

from regretlab.models.classroom.room.activity import Activity, Phase, Plain
from regretlab.models.classroom.room.play import Play
from regretlab.models.classroom.room.taste import Taste
from regretlab.models.classroom.room.vote import Vote

MAX_PLAYERS = 500
MAX_NICKNAME = 20
_ACTIVITIES: dict[str, Any] = {kind.kind: kind for kind in (Vote, Play, Taste)}


class Refused(Exception):
    """The message is meant for the phone."""


@dataclass(frozen=True)
class Board:
    """All that the projector shows."""

    #: The nickname of everyone who has not been removed, by their number.
    names: dict[int, str]
    online: int
    is_locked: bool
    phase: Phase | None
    #: As the latest activity's `for_projector` gives it, or None between activities.
    activity: Any
    has_results: bool
    hides_names: bool = False


def clean_nickname(text: str) -> str:
    """Without the characters that hide, reverse or pile up other text."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    kept = (c for c in text if unicodedata.category(c)[0] != "C")
    letters = "".join(kept)
    tall = [
        n for n in range(2, len(letters)) if all(map(unicodedata.combining, letters[n - 2 : n + 1]))
    ]
    return "".join(c for n, c in enumerate(letters) if n not in tall)[:MAX_NICKNAME].strip()


class Room:
    def __init__(self) -> None:
        #: By the secret that each phone keeps.
        self.players: dict[str, int] = {}
        self.names: dict[int, str] = {}
        self.removed: set[int] = set()
        self.is_locked = self.hides_names = False
        self.activities: list[Activity] = []
        self.current: Activity | None = None

    def joining(self, token: str, nickname: str) -> Plain:
        """The event by which someone new joins. Raises `Refused`."""
        if self.is_locked:
            raise Refused("The room is locked. Ask the lecturer to unlock it.")
        if len(self.names) - len(self.removed) >= MAX_PLAYERS:
            raise Refused(f"The room is full: it holds {MAX_PLAYERS} players.")
        if not (name := clean_nickname(nickname)):
            raise Refused("Type a nickname.")
        taken = {other.casefold() for other in self.names.values()}
        numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
        return {
            "is": "join",
            "token": token,
            "name": next(n for n in numbered if n.casefold() not in taken),
        }

    def moving(self, player: int, message: Plain) -> Plain | None:
        """The event of a phone's move, or None for one that is repeated, late or impossible."""
        activity, choice = self.current, message.get("choice")
        if activity is None or activity.phase != "running" or player in self.removed:
            return None
        turn = activity.turn_of(player)
        is_due = (message.get("activity"), message.get("turn")) == (len(self.activities), turn)
        if (
            turn is not None
            and is_due
            and type(choice) is int
            and 0 <= choice < activity.choice_count
        ):
            return {"is": "move", "player": player, "choice": choice}
        return None

    def apply(self, event: Plain) -> None:
        activity = self.current
        match event["is"]:
            case "join":
                self.players[event["token"]] = player = len(self.names)
                self.names[player] = event["name"]
                if activity:
                    activity.admit(player)
            case "move" if activity:
                activity.move(event["player"], event["choice"])
            case "start":
                self.current = activity = _ACTIVITIES[event["kind"]](**event["settings"])
                self.activities.append(activity)
                for player in sorted(self.names.keys() - self.removed):
                    activity.admit(player)
            case "stop" if activity and activity.phase == "running":
                activity.phase = "stopped"
            case "reveal" if activity:
                activity.phase = "revealed"
            case "again" if isinstance(activity, Vote):
                activity.again()
            case "again" if activity and activity.phase == "stopped":
                activity.phase = "running"
            case "again" if self.activities and not activity:
                self.current = self.activities[-1]
            case "hide":
                self.hides_names = event["hidden"]
            case "finish":
                self.current = None
            case "lock":
                self.is_locked = event["locked"]
            case "remove" if event["player"] in self.names:
                self.removed.add(event["player"])
                self.names[event["player"]] = f"Removed player {event['player'] + 1}"
                if activity:
                    activity.drop(event["player"])

    def for_phone(self, player: int) -> Plain:
        if player in self.removed:
            return {"screen": "removed"}
        seen: Plain = {"screen": "waiting", "name": self.names[player]}
        if self.hides_names:
            seen["name"] += f" (Player {player + 1})"
        if activity := self.current:
            seen |= {
                "screen": activity.kind,
                "activity": len(self.activities),
                "phase": activity.phase,
            }
            seen |= {"turn": activity.turn_of(player), **activity.for_phone(player)}
        return seen

    def for_projector(self, online: int) -> Board:
        names = {player: name for player, name in self.names.items() if player not in self.removed}
        phase, shown = (
            (self.current.phase, self.current.for_projector()) if self.current else (None, None)
        )
        return Board(
            names, online, self.is_locked, phase, shown, bool(self.activities), self.hides_names
        )
