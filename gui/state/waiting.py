"""Waiting for a piece of work in another process, which the user may stop."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QLabel, QProgressBar, QPushButton, QVBoxLayout, QWidget

from regretlab.gui.state.job import Job
from regretlab.gui.style.plain_text import tooltip
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.limits import MAX_SIMULATION_BYTES
from regretlab.models.core.processes import memory_of


def wait_for(work: Callable[..., object], title: str, window: QWidget) -> None:
    """Raises `ScenarioError` if the work fails or is stopped. `title` says what the work is."""
    dialog, stop = QDialog(window), QPushButton("Stop")
    dialog.setWindowTitle("Regret Lab")
    dialog.setMinimumWidth(340)
    column = QVBoxLayout(dialog)
    for part in (QLabel(tooltip(f"{title}…")), QProgressBar(maximum=0), stop):
        column.addWidget(part)
    faults = [f"{title} was stopped. If it never ends, look for an endless loop."]

    def fail(text: str) -> None:
        faults.append(text)
        dialog.reject()

    def check_memory() -> None:
        if memory_of(job.process) > MAX_SIMULATION_BYTES:
            fail(f"{title} took more than {MAX_SIMULATION_BYTES / 1e9:g} GB, and was stopped.")

    job, timer = Job(dialog), QTimer(dialog, interval=200)
    stop.clicked.connect(dialog.reject)
    timer.timeout.connect(check_memory)
    job.failed.connect(lambda error: fail(str(error)))
    QTimer.singleShot(0, dialog, lambda: job.start(work, lambda _: dialog.accept()))
    timer.start()
    done = dialog.exec()
    timer.stop()
    job.cancel()
    dialog.deleteLater()
    if not done:
        raise ScenarioError(faults[-1])
