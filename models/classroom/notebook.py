"""What a student has done: the steps of lessons, and homework that is under way."""

from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from regretlab.models.classroom.homework import Answers
from regretlab.models.core.atomic import write_atomically
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.settings import Name, Settings


class Pages(Settings):
    format: Literal[1] = 1
    #: For each lesson, the titles of the steps that are done.
    done: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    #: By an assignment's fingerprint: who last worked on it here, and each student's answers.
    students: dict[str, Name] = Field(default_factory=dict)
    answers: dict[str, dict[str, Answers]] = Field(default_factory=dict)


class Notebook:
    """Without a file, it forgets all when the program ends."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self.pages = path, Pages()
        self._is_ahead = False

    def read(self) -> None:
        """Take in what another window may have written. Raises `ScenarioError`, and goes on."""
        if self._path is None or self._is_ahead:
            return
        try:
            self.pages = Pages.model_validate_json(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return
        except (OSError, ValidationError):
            names = (self._path.with_stem(f"unreadable-progress-{n}") for n in count(1))
            try:
                kept = self._path.rename(next(name for name in names if not name.exists()))
            except OSError:
                kept, self._path = self._path, None
            raise ScenarioError(f"Your progress could not be read. It is kept as {kept}.") from None

    def write(self, pages: Pages) -> None:
        """Raises `ScenarioError` the first time that it fails."""
        self.pages, has_failed = pages, self._is_ahead
        if self._path is None:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, pages.model_dump_json().encode())
            self._is_ahead = False
        except OSError as error:
            self._is_ahead = True
            if not has_failed:
                raise ScenarioError(
                    f"Your progress cannot be kept in {self._path.parent}: {error.strerror}. "
                    "Save any homework as a hand-in before you quit."
                ) from None
