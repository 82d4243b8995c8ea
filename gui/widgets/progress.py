"""A bar that shows while a job runs, with a button that stops it."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from regretlab.gui.state.job import Job
from regretlab.gui.state.runner import Runner


class JobBar(QWidget):
    def __init__(self, job: Job | Runner) -> None:
        super().__init__()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.stop = QPushButton("Stop", autoDefault=False)
        self.stop.clicked.connect(job.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.bar, 1)
        row.addWidget(self.stop)
        job.busy_changed.connect(self._show_busy)
        job.progressed.connect(self.show_share)
        self.hide()

    def show_share(self, share: float) -> None:
        self.bar.setRange(0, 1_000)
        self.bar.setValue(int(share * 1_000))

    def _show_busy(self, busy: bool) -> None:
        self.bar.setRange(0, 0)
        self.setVisible(busy)
