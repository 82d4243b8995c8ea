"""Qt aborts if it finds no screen. This puts the cause and the remedy in place of that."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler

from regretlab.gui.start.libraries import missing_library

_NO_WINDOW_NEEDED = "The commands run, sweep, figure and evaluate need no display."


def _cause(said: list[str]) -> str:
    if sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM"):
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not display:
            return (
                "There is no display for the window. Start Regret Lab from a desktop, or connect "
                f"with ssh -X. {_NO_WINDOW_NEEDED}"
            )
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return missing_library(error)
        return f"The display {display} does not answer. Check DISPLAY. {_NO_WINDOW_NEEDED}"
    return "\n".join(["The window cannot open. If QT_QPA_PLATFORM is set, unset it.", *said])


@contextmanager
def explain_failure_to_start() -> Iterator[None]:
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            print(_cause(said), file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(listen)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
