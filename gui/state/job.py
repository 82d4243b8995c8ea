"""Long work in another process. In a thread it would hold Python's lock, and stall the window."""

import multiprocessing
import pickle
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.processes import why_it_ended
from regretlab.models.experiments.worker import Early, serve

_POLL_MS = 40


def _hand_over(work: bytes, outbox: Connection) -> None:
    """Large work blocks its sender until it is read, and a worker may die before it reads."""
    with suppress(OSError), outbox:
        outbox.send_bytes(work)


class Job(QObject):
    """Does one piece of work at a time. Starting another drops the first."""

    progressed = Signal(float)
    #: With the `ScenarioError`.
    failed = Signal(object)
    busy_changed = Signal(bool)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.process: BaseProcess | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self.process is not None

    def start(
        self,
        work: Callable[..., Any],
        then: Callable[[Any], object],
        at_once: bool = False,
        early: Callable[[Any], object] | None = None,
    ) -> None:
        """`work` takes `progress` and can be pickled. `at_once` suits work too brief for one.

        With `early`, the work also takes a function by that name, to hand over a first result.
        """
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
        orders, outbox = context.Pipe(duplex=False)
        process = context.Process(target=serve, args=(orders, theirs), daemon=True)
        try:
            with orders, theirs:
                process.start()
        except OSError as error:
            self._pipe.close()
            outbox.close()
            self.failed.emit(ScenarioError(f"A worker could not be started: {error.strerror}."))
            return
        self.process, self._early = process, early
        Thread(
            target=_hand_over, args=(pickle.dumps((work, bool(early))), outbox), daemon=True
        ).start()
        self._timer.start()
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self.process:
            self._timer.stop()
            self.process.kill()
            self.process.join()
            self._pipe.close()
            self.process = None
            self.busy_changed.emit(False)

    def _poll(self) -> None:
        assert self.process
        # On Windows the pipe stays open if the worker dies while starting, so ask the process too.
        ended, message = not self.process.is_alive(), None
        try:
            while (message is None or isinstance(message, float)) and self._pipe.poll():
                message = self._pipe.recv()
        except (EOFError, OSError):
            pass  # The worker is ending, and a later poll can tell why.
        if ended and (message is None or isinstance(message, float)):
            cause = why_it_ended(self.process.exitcode)
            message = ScenarioError(f"The work stopped unexpectedly: {cause}")
        if isinstance(message, float):
            self.progressed.emit(message)
        elif isinstance(message, Early):
            assert self._early
            self._early(message.value)
        elif isinstance(message, ScenarioError):
            self.cancel()
            self.failed.emit(message)
        elif isinstance(message, Exception):
            self.cancel()
            raise message
        elif message:
            self.cancel()
            self._then(*message)
