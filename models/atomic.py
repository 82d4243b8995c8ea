"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import shutil
from pathlib import Path

from regretlab.models.errors import ScenarioError


def write_atomically(path: Path, content: bytes) -> None:
    """Write beside `path`, then move into place. Raises OSError."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    draft = path.with_name(f".regretlab-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: bytes) -> None:
    """The same, but raises `ScenarioError`."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise ScenarioError(
            f"{path.name} could not be saved: {error.strerror}. Choose another place."
        ) from None
