"""Long work in another process. In a thread it would hold Python's lock, and stall the window."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from regretlab.models.errors import ScenarioError
from regretlab.models.worker import serve

_POLL_MS = 40


class Job(QObject):
    """Does one piece of work at a time. Starting another drops the first."""

    progressed = Signal(float)
    #: With the `ScenarioError`.
    failed = Signal(object)
    busy_changed = Signal(bool)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._process: BaseProcess | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._process is not None

    def start(
        self, work: Callable[..., Any], then: Callable[[Any], object], at_once: bool = False
    ) -> None:
        """`work` takes `progress` and can be pickled. `at_once` suits work too brief for one."""
        self.cancel()
        if at_once:
            try:
                result = work()
            except ScenarioError as error:
                self.failed.emit(error)
            else:
                then(result)
            return
        context = multiprocessing.get_context("spawn")
        self._then, (self._pipe, theirs) = then, context.Pipe(duplex=False)
        self._process = context.Process(target=serve, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self._timer.start()
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self._process:
            self._timer.stop()
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None
            self.busy_changed.emit(False)

    def _poll(self) -> None:
        try:
            message = self._pipe.recv() if self._pipe.poll() else None
            while isinstance(message, float) and self._pipe.poll():
                message = self._pipe.recv()
        except (EOFError, OSError):
            message = ScenarioError("The work stopped unexpectedly, perhaps for lack of memory.")
        if isinstance(message, float):
            self.progressed.emit(message)
        elif isinstance(message, ScenarioError):
            self.cancel()
            self.failed.emit(message)
        elif isinstance(message, Exception):
            self.cancel()
            raise message
        elif message:
            self.cancel()
            self._then(*message)
