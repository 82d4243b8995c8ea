"""The file that holds one window's session. Each open window has its own."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from pydantic import ValidationError
from PySide6.QtCore import QLockFile, QStandardPaths

from regretlab.models.core.atomic import write_atomically
from regretlab.models.core.toml_text import as_toml
from regretlab.models.live.saved import SavedSession


class DamagedSession(Exception):
    """The message is meant for the user."""


def usual_folder() -> Path:
    place = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(place))


class SessionFile:
    def __init__(self, path: Path) -> None:
        self.path, self._folder = path, path.parent
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # A lock is stale only when its process has gone.

    @classmethod
    def first_free(cls, folder: Path) -> Self:
        """Takes the first file that no running window holds."""
        with suppress(OSError):  # The first write reports it.
            folder.mkdir(parents=True, exist_ok=True)
        files = (cls(folder / f"session-{number}.json") for number in count(1))
        return next(file for file in files if file._take())

    def abandoned(self) -> Iterator["SessionFile"]:
        """The files of other windows that are no longer running. Each is held while in hand."""
        for path in sorted(self._folder.glob("session-*.json")):
            if path != self.path and (file := SessionFile(path))._take():
                yield file
                file.release()

    def _take(self) -> bool:
        if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
            return True
        # On a full disk Qt cannot take over a dead window's lock. A live one's will not go.
        if removed := self._lock.removeStaleLockFile():
            self._lock.tryLock(0)
        return removed

    def read(self) -> SavedSession | None:
        """A file that makes no sense is put aside, since it may be a later version's."""
        try:
            return SavedSession.model_validate_json(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValidationError):
            try:
                kept = self.path.rename(self._free_name("unreadable-session", ".json"))
            except OSError:
                kept = self.path
            raise DamagedSession(
                f"The last session could not be read. It is kept as {kept}."
            ) from None

    def write(self, saved: SavedSession) -> None:
        """Raises `OSError`, and then the old file is whole."""
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, saved.model_dump_json().encode())

    def rescue(self, saved: SavedSession) -> Path:
        """Keep its scenario as a file of its own. Raises `OSError`."""
        path = self._free_name("recovered", ".toml")
        write_atomically(path, as_toml(saved.scenario).encode())
        return path

    def release(self) -> None:
        self._lock.unlock()

    def _free_name(self, stem: str, suffix: str) -> Path:
        names = (self._folder / f"{stem}-{number}{suffix}" for number in count(1))
        return next(name for name in names if not name.exists())
