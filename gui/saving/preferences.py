"""Preferences that are damaged, or cannot be written. Each function gives a notice, or ""."""

import shutil
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings


def keep_damaged_preferences() -> str:
    """To be called before any is written."""
    preferences = QSettings()
    keys = preferences.allKeys()  # only now is the whole file parsed
    if preferences.status() != QSettings.Status.FormatError:
        return ""
    file = Path(preferences.fileName())
    notice = "Some preferences were damaged, and are back to their defaults."
    with suppress(OSError):
        notice += f" The old file is kept as {shutil.copy(file, file.with_suffix('.damaged'))}."
        sound = {key: preferences.value(key) for key in keys if key.isidentifier()}
        preferences.clear()
        for key, value in sound.items():
            preferences.setValue(key, value)
        preferences.sync()
    return notice


def write_preferences(preferences: QSettings) -> str:
    """Qt keeps the first fault, so it is given only once."""
    if preferences.status() != QSettings.Status.NoError:
        return ""
    preferences.sync()
    if preferences.status() != QSettings.Status.AccessError:
        return ""
    return (
        f"Preferences cannot be written to {preferences.fileName()}. "
        "They hold until you quit, and all else works."
    )
