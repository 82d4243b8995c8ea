"""A room's events on disk, a line each, written as they happen."""

import json
import secrets
import time
from pathlib import Path

from regretlab.models.classroom.room.activity import Plain
from regretlab.models.classroom.room.room import Room
from regretlab.models.core.atomic import check_output
from regretlab.models.core.errors import ScenarioError
from regretlab.models.evaluation.export import write_csv

#: Without the letters and digits that are taken for one another.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
#: A room that was never closed is opened again for so long after its last event.
_SECONDS_TO_RESUME = 3 * 3_600


def new_journal(folder: Path) -> Path:
    """Raises `OSError`."""
    folder.mkdir(parents=True, exist_ok=True)
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))
    path = folder / f"room-{time.strftime('%Y-%m-%d-%H%M%S')}-{code}.jsonl"
    path.write_text(json.dumps({"is": "room", "format": 1, "code": code}), "utf-8")
    return path


def line_of(event: Plain) -> str:
    """It begins with the line break, so that a line which a crash cut short spoils no other."""
    return "\n" + json.dumps(event)


def events_in(path: Path) -> list[Plain]:
    """Raises `ScenarioError`."""
    events = []
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise ScenarioError(f"{path.name} cannot be read: {error.strerror}.") from None
    for line in lines:
        try:
            events.append(json.loads(line))
        except ValueError:
            continue
    if not (events and isinstance(events[0], dict) and events[0].get("is") == "room"):
        raise ScenarioError(f"{path.name} is not the record of a room. Choose another file.")
    if events[0].get("format") != 1:
        raise ScenarioError(f"{path.name} is from a later Regret Lab. Update this one to open it.")
    return events


def replayed(path: Path) -> Room:
    """Raises `ScenarioError`."""
    room = Room()
    for number, event in enumerate(events_in(path), 1):
        try:
            room.apply(event)
        except (LookupError, TypeError, ValueError):
            raise ScenarioError(f"{path.name} is damaged near line {number:,}.") from None
    return room


def interrupted(folder: Path) -> tuple[Path, Plain] | None:
    """The latest room if it was never closed, with the event that says where it listened."""
    try:
        path = max(folder.glob("room-*.jsonl"), key=lambda path: path.stat().st_mtime)
        events, age = events_in(path), time.time() - path.stat().st_mtime
        place = [event for event in events if event["is"] == "listen"][-1]
        replayed(path)
    except (OSError, ScenarioError, ValueError, LookupError, TypeError):
        return None
    return (path, place) if events[-1]["is"] != "close" and age < _SECONDS_TO_RESUME else None


def export_results(journal: Path, folder: Path) -> list[Path]:
    """A CSV file for each activity. Raises `ScenarioError`."""
    room, paths = replayed(journal), []
    for number, activity in enumerate(room.activities, 1):
        kind = {"taste": "log"}.get(activity.kind, activity.kind)
        paths.append(
            path := folder / f"{journal.stem.rpartition('-')[0] or 'room'}-{number}-{kind}.csv"
        )
        check_output(path, [journal])
        write_csv(path, activity.rows(room.names))
    return paths
