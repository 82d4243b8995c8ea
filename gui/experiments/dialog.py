"""Runs the open scenario many times over, or sweeps it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from regretlab.gui import theme
from regretlab.gui.controller import Controller
from regretlab.gui.document import Document
from regretlab.gui.experiments.outcome import Outcome
from regretlab.gui.experiments.request import Request
from regretlab.gui.experiments.runner import Runner
from regretlab.gui.exports import Exports
from regretlab.gui.progress import JobBar
from regretlab.gui.setup.form import SettingsForm
from regretlab.gui.widgets import label
from regretlab.models import Scenario, ScenarioError, Sweep
from regretlab.models.live.session import check_watchable


class ExperimentDialog(QDialog):
    def __init__(self, controller: Controller, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Experiment")
        self.resize(1080, 560)
        self._controller, self._document = controller, document
        self._request = Request()
        self.outcome: Outcome | None = None
        self.runner = Runner(self)
        self.exports = Exports(document, self)

        self.form = SettingsForm(self._edit, digits=24)
        self.go = QPushButton("Run")
        self.go.clicked.connect(self._go)
        self.progress = JobBar(self.runner)
        self.message = label(wrap=True)
        self.export_menu = QMenu(self)
        self.export_menu.aboutToShow.connect(self._fill_exports)
        self.export = QPushButton("Export", autoDefault=False)
        self.export.setMenu(self.export_menu)
        self._stage: QWidget = label("Plays the open scenario many times, on all cores.", "note")
        self._stage.setProperty("alignment", Qt.AlignmentFlag.AlignCenter)

        side = QWidget()
        side.setFixedWidth(35 * self.fontMetrics().horizontalAdvance("0"))
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 6, 0)
        for widget in (self.form, self.go, self.progress, self.message):
            column.addWidget(widget)
        column.addStretch()
        column.addWidget(self.export)
        self._row = QHBoxLayout(self)
        self._row.addWidget(side)
        self._row.addWidget(self._stage, 1)

        self.runner.busy_changed.connect(self._show_busy)
        self.runner.ended.connect(self._show_outcome)
        self.runner.failed.connect(self._complain)
        self.exports.failed.connect(self._complain)
        self.exports.done.connect(self._say)
        self.finished.connect(self.runner.cancel)
        controller.rearranged.connect(self._show_request)
        self._show_request()
        self._show_busy(False)

    def _show_request(self) -> None:
        self.form.show_entries(self._request.entries(self._controller.scenario))

    def _edit(self, text: str, read: Callable[[], dict[str, Any]]) -> None:
        self._request.update(read(), self._controller.scenario)
        self._show_request()

    def _go(self) -> None:
        self.go.setFocus()  # which hands in a value that is being typed
        self._say("")
        try:
            self.runner.start(self._request.plan(self._controller.scenario), self._request.workers)
        except ScenarioError as error:
            self._complain(str(error))

    def _show_busy(self, busy: bool) -> None:
        self.form.setEnabled(not busy)
        self.go.setEnabled(not busy)
        self.export.setEnabled(self.outcome is not None)

    def _show_outcome(self, sweep: Sweep) -> None:
        done = sum(case.result is not None for case in sweep.cases)
        if done < len(sweep.cases):
            self._say(f"Stopped, with {done} of {len(sweep.cases)} cases finished.")
        if done:
            self.outcome = Outcome(sweep, self._controller)
            self.outcome.picked.connect(self._watch)
            self._row.replaceWidget(self._stage, self.outcome)
            self._stage.deleteLater()
            self._stage = self.outcome
            self._show_busy(False)

    def _watch(self, scenario: Scenario) -> None:
        try:
            scenario = scenario.edited(runs=min(scenario.runs, self._controller.scenario.runs))
            check_watchable(scenario)
        except ScenarioError as error:
            self._complain(str(error))
            return
        if self._document.start(scenario):
            self.hide()  # it would cover the plots. It comes back as it was
            self._controller.play()

    def _fill_exports(self) -> None:
        assert self.outcome
        sweep = self.outcome.sweep
        self.export_menu.clear()
        tables = {"summary": sweep.records, "curves": sweep.curve_records}
        self.exports.offer(self.export_menu, self.outcome.figure, tables, sweep.scenario)

    def _say(self, text: str) -> None:
        self.message.setStyleSheet("")
        self.message.setText(text)

    def _complain(self, text: str) -> None:
        stopped = self.message.text() if self.message.text().startswith("Stopped") else ""
        self.message.setStyleSheet(f"color: {theme.ALARM.name()}")
        self.message.setText(f"{text}\n\n{stopped}".strip())
