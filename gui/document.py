"""The scenario's file: open, save, the recent list, and the question before losing edits."""

import sys
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from regretlab.gui.editor import Editor
from regretlab.models import Scenario, ScenarioError, load_scenario, save_scenario
from regretlab.models.lessons.lesson import is_lesson_file
from regretlab.models.live.session import check_watchable
from regretlab.models.scenario_file import is_scenario_file
from regretlab.resources import SCENARIOS

_FILTER = "Scenarios and lessons (*.toml);;All files (*)"
_RECENT_KEY = "recent"
_MOST_RECENT = 8


class Document(QObject):
    #: The name of the file, or whether it has unsaved edits, has changed.
    renamed = Signal()
    failed = Signal(str)
    #: The user asked to open this `Path`, which holds data and not a scenario.
    data_offered = Signal(object)
    lesson_offered = Signal(object)

    def __init__(self, editor: Editor, window: QWidget, path: Path | None) -> None:
        super().__init__(window)
        self._editor = editor
        self._window = window
        self._preferences = QSettings()
        #: Whether edits may be dropped without asking, as they are between the steps of a lesson.
        self.disposable = False
        #: The scenario as it was opened or last saved, unless it came back with unsaved edits.
        self.as_saved: Scenario | None = None
        #: A file that has been asked for since then, and had a fault.
        self.unopened: Path | None = None
        self._belong_to(path)
        editor.history.cleanChanged.connect(self.renamed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._editor.controller.scenario.title or "Untitled"

    @property
    def modified(self) -> bool:
        return not (self.disposable or self._editor.history.isClean())

    @property
    def recent(self) -> list[Path]:
        stored = self._preferences.value(_RECENT_KEY, [], list)
        return [Path(str(entry)) for entry in stored] if isinstance(stored, list) else []

    def choose_and_open(self) -> None:
        self._editor.controller.pause()
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self.folder), _FILTER)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        if not is_scenario_file(path):
            self.data_offered.emit(path)
            return
        if is_lesson_file(path):
            self.lesson_offered.emit(path)
            return
        try:
            scenario = load_scenario(path)
            check_watchable(scenario)
        except ScenarioError as error:
            self.unopened = path
            self.failed.emit(str(error))
        else:
            self.start(scenario, path)

    def start(self, scenario: Scenario, path: Path | None = None) -> bool:
        """Replace the open scenario, unless the user would rather keep it."""
        if agreed := self.may_close():
            self.replace(scenario, path)
        return agreed

    def replace(self, scenario: Scenario, path: Path | None = None) -> None:
        self._editor.controller.open(scenario)
        self._belong_to(path)

    def mark_unsaved(self) -> None:
        self.as_saved = None
        self._editor.history.resetClean()

    def save(self) -> bool:
        self._finish_typing()
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        self._finish_typing()
        path = self.ask_where("Save as", self.path.name if self.path else "scenario.toml", _FILTER)
        return path is not None and self.save_to(path)

    def ask_where(self, title: str, name: str, kinds: str) -> Path | None:
        """Ask for a file to write. One without a suffix gets that of the kind chosen."""
        self._editor.controller.pause()
        dialog = QFileDialog(QApplication.activeWindow(), title, str(self.folder), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.filterSelected.connect(
            lambda kind: dialog.setDefaultSuffix(
                kind.rstrip(")").partition("*.")[2] or Path(name).suffix
            )
        )
        dialog.selectFile(name)
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return Path(chosen[0]) if chosen else None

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
    def folder(self) -> Path:
        """The executable is seldom started from a folder that the user chose."""
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        usual = [Path(documents), Path.home()] if hasattr(sys, "frozen") else []
        folders = [*(path.parent for path in self.recent[:1]), *usual]
        return next(filter(Path.is_dir, folders), Path.cwd())

    def _belong_to(self, path: Path | None) -> None:
        # A ready scenario is never written over: saving it asks for a name.
        self.path = None if path is None or path.parent == SCENARIOS else path.resolve()
        self.as_saved = self._editor.controller.scenario
        self.unopened = None
        if self.path:
            self.remember(self.path)
        self.renamed.emit()

    def remember(self, path: Path) -> None:
        recent = [path, *(other for other in self.recent if other != path)]
        self._preferences.setValue(_RECENT_KEY, [str(p) for p in recent[:_MOST_RECENT]])
