"""Starting the application."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from regretlab.gui import theme
from regretlab.gui.main_window import MainWindow
from regretlab.models import Scenario
from regretlab.models.live.session import check_watchable

_USUAL_SIZE = QSize(1440, 860)


def prepare(app: QApplication) -> None:
    app.setOrganizationName("regretlab")
    app.setApplicationName("regretlab")
    theme.apply(app)
    app.setWindowIcon(theme.icon("chart-bell-curve-cumulative", theme.policy_colour(2)))


def launch(
    scenario: Scenario, path: Path, data: Path | None = None, plugins: Sequence[Path] = ()
) -> int:
    """Show the window until it is closed, and give the exit status."""
    check_watchable(scenario)
    app = QApplication(sys.argv[:1])
    prepare(app)
    # Python's own handler never runs while Qt waits for events, so Ctrl-C would do nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(scenario, path)
    room = window.screen().availableSize()
    window.resize(_USUAL_SIZE.boundedTo(room))
    if window.size() == _USUAL_SIZE:
        window.show()
    else:
        window.showMaximized()
    for plugin in plugins:
        window.own_policies.load(plugin)
    if data:
        window.desk.open(data)
    return app.exec()
