"""Runs a plan on worker processes, and looks in on it from the window's timer."""

from PySide6.QtCore import QObject, QTimer, Signal

from regretlab.models import ScenarioError
from regretlab.models.experiments.pool import Pool
from regretlab.models.experiments.sweeps import Plan

_POLL_MS = 100


class Runner(QObject):
    progressed = Signal(float)
    busy_changed = Signal(bool)
    failed = Signal(str)
    #: With the `Sweep` as far as it came, however it ended.
    ended = Signal(object)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._pool: Pool | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._pool is not None

    def start(self, plan: Plan, workers: int) -> None:
        self._plan, self._pool = plan, Pool(min(workers, len(plan.work.pieces)))
        self._timer.start()
        self.busy_changed.emit(True)
        try:
            plan.work.hand_to(self._pool)
        except ScenarioError as error:
            self._fail(error)

    def cancel(self) -> None:
        if self._pool:
            self._timer.stop()
            self._pool.stop()
            self._pool = None
            self.busy_changed.emit(False)
            self.ended.emit(self._plan.so_far())

    def _poll(self) -> None:
        work = self._plan.work
        try:
            work.collect()
            if work.share:
                self.progressed.emit(work.share)
        except ScenarioError as error:
            self._fail(error)
        if work.finished:
            self.cancel()

    def _fail(self, error: ScenarioError) -> None:
        self.cancel()
        self.failed.emit(str(error))
