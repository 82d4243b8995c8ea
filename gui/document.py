"""The scenario's file: open, save, the recent list, and the question before losing edits."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox, QWidget

from regretlab.gui.editor import Editor
from regretlab.models import Scenario, ScenarioError, load_scenario, save_scenario
from regretlab.models.live.session import check_watchable
from regretlab.resources import SCENARIOS

_FILTER = "Scenarios (*.toml);;All files (*)"
_RECENT_KEY = "recent"
_MOST_RECENT = 8


class Document(QObject):
    #: The name of the file, or whether it has unsaved edits, has changed.
    renamed = Signal()
    failed = Signal(str)

    def __init__(self, editor: Editor, window: QWidget, path: Path | None) -> None:
        super().__init__(window)
        self._editor = editor
        self._window = window
        self._preferences = QSettings()
        self._belong_to(path)
        editor.history.cleanChanged.connect(self.renamed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._editor.controller.scenario.title or "Untitled"

    @property
    def modified(self) -> bool:
        return not self._editor.history.isClean()

    @property
    def recent(self) -> list[Path]:
        stored = self._preferences.value(_RECENT_KEY, [], list)
        return [Path(str(entry)) for entry in stored] if isinstance(stored, list) else []

    def choose_and_open(self) -> None:
        self._editor.controller.pause()
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder), _FILTER)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        try:
            scenario = load_scenario(path)
            check_watchable(scenario)
        except ScenarioError as error:
            self.failed.emit(str(error))
        else:
            self.start(scenario, path)

    def start(self, scenario: Scenario, path: Path | None = None) -> None:
        """Replace the open scenario, unless the user would rather keep it."""
        if self.may_close():
            self._editor.controller.open(scenario)
            self._belong_to(path)

    def save(self) -> bool:
        self._finish_typing()
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        self._finish_typing()
        self._editor.controller.pause()
        dialog = QFileDialog(self._window, "Save as", str(self._folder), _FILTER)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("toml")
        dialog.selectFile(self.path.name if self.path else "scenario.toml")
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return bool(chosen) and self.save_to(Path(chosen[0]))

    def save_to(self, path: Path) -> bool:
        try:
            save_scenario(self._editor.controller.scenario, path)
        except ScenarioError as error:
            self.failed.emit(str(error))
            return False
        self._editor.history.setClean()
        self._belong_to(path)
        return True

    def may_close(self) -> bool:
        """Offer to save any edits, and say whether the scenario may now be dropped."""
        self._finish_typing()
        if not self.modified:
            return True
        self._editor.controller.pause()
        button = QMessageBox.StandardButton
        question = QMessageBox(
            QMessageBox.Icon.Question,
            "Regret Lab",
            f"Save your changes to “{self.name}”?",
            button.Save | button.Discard | button.Cancel,
            self._window,
        )
        question.setTextFormat(Qt.TextFormat.PlainText)
        answer = question.exec()
        question.deleteLater()
        return self.save() if answer == button.Save else answer == button.Discard

    def _finish_typing(self) -> None:
        """A field hands in its value when it loses the focus."""
        if isinstance(field := self._window.focusWidget(), QLineEdit):
            field.clearFocus()

    @property
    def _folder(self) -> Path:
        return next((path.parent for path in self.recent), Path.cwd())

    def _belong_to(self, path: Path | None) -> None:
        # A ready scenario is never written over: saving it asks for a name.
        self.path = None if path is None or path.parent == SCENARIOS else path.resolve()
        if self.path:
            recent = [self.path, *(other for other in self.recent if other != self.path)]
            self._preferences.setValue(_RECENT_KEY, [str(p) for p in recent[:_MOST_RECENT]])
        self.renamed.emit()
