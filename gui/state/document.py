"""The scenario's file: open, save, the recent list, and the question before losing edits."""

import hashlib
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from regretlab.gui.state.editor import Editor
from regretlab.gui.state.questions import ask_to_save, ask_which
from regretlab.gui.state.waiting import wait_for_thread
from regretlab.models import Scenario, ScenarioError, load_scenario, save_scenario
from regretlab.models.core.atomic import check_output, is_same_file, remove_abandoned_drafts
from regretlab.models.core.toml_text import has_comments
from regretlab.models.lessons.lesson import is_lesson_file
from regretlab.models.live.outline import check_watchable
from regretlab.models.plugins.loading import loaded_files
from regretlab.models.scenarios.scenario_file import is_scenario_file
from regretlab.resources import LESSONS, SCENARIOS

_FILTER = "Scenarios and lessons (*.toml);;All files (*)"
_RECENT_KEY = "recent"
_MOST_RECENT = 8
_COPY, _RELOAD, _REPLACE = "Save a copy…", "Reload", "Replace"


def _content(path: Path | None) -> bytes:
    """A file that has gone has nothing to lose, and counts as empty."""
    try:
        return path.read_bytes() if path else b""
    except OSError:
        return b""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _unless_lesson(path: Path) -> Scenario | None:
    if is_lesson_file(path):
        return None
    check_watchable(scenario := load_scenario(path))
    return scenario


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
        #: Each gives files that some part of the window reads, and that nothing may write over.
        self.readers: list[Callable[[], Iterable[Path]]] = [loaded_files]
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
        scenario, was_modified = self._read(path), self.modified
        if scenario and self.may_close():
            # While the question stood, this very file may have been saved or changed.
            scenario = self._read(path) if was_modified else scenario
            if scenario:
                self.replace(scenario, path)

    def _read(self, path: Path) -> Scenario | None:
        title = f"Reading {path.name}"
        try:
            scenario = wait_for_thread(partial(_unless_lesson, path), title, self._window)
        except ScenarioError as error:
            self.unopened = path
            self.failed.emit(str(error))
            return None
        if scenario is None:
            self.lesson_offered.emit(path)
        return scenario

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
        path = self._ask_where("Save as", self.path.name if self.path else "scenario.toml", _FILTER)
        return path is not None and self.save_to(path)

    def ask_where(self, title: str, name: str, kinds: str, own: Path | None = None) -> Path | None:
        """Ask for a file to write, other than the scenario's own and those that are being read.

        `own` is such a file of which the caller is saving a new version.
        """
        path = self._ask_where(title, name, kinds)
        if path and own and own.parent != LESSONS and is_same_file(path, own):
            return path
        return path if path and self._may_write(path, *filter(None, [self.path])) else None

    def _ask_where(self, title: str, name: str, kinds: str) -> Path | None:
        """A name without a suffix gets that of the kind chosen."""
        self._editor.controller.pause()
        # A question that has just been answered can still count as the active window.
        active = QApplication.activeWindow()
        parent = active if active and active.isVisible() else self._window
        dialog = QFileDialog(parent, title, str(self.folder), kinds)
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

    def _may_write(self, path: Path, *also_read: Path) -> bool:
        data = [reading.path for reading in self._editor.controller.scenario.readings]
        others = [file for reader in self.readers for file in reader()]
        try:
            check_output(path, [*also_read, *data, *others])
        except ScenarioError as error:
            self.failed.emit(str(error))
            return False
        return True

    def save_to(self, path: Path) -> bool:
        """Whether the scenario is now in a file. It asks first if its own file would lose text."""
        answer = self._ask_before_replacing(path)
        if answer == _RELOAD and (scenario := self._read(path)):
            self.replace(scenario, path)
        elif answer == _COPY:
            copy = self._ask_where("Save a copy", f"{path.stem} copy{path.suffix}", _FILTER)
            return copy is not None and self.save_to(copy)
        return answer == _REPLACE and self._may_write(path) and self._write(path)

    def _ask_before_replacing(self, path: Path) -> str | None:
        content = _content(path) if self.path and is_same_file(path, self.path) else b""
        if content and _digest(content) != self.digest:
            self._editor.controller.pause()
            return ask_which(
                self._window,
                f"“{path.name}” has changed on disk since you opened it.",
                "Saving a copy keeps both versions. Reload drops the edits that you made in this "
                "window, and Replace drops the changes on disk.",
                *(_COPY, _RELOAD, _REPLACE),
            )
        if has_comments(content.decode(errors="replace")):
            self._editor.controller.pause()
            return ask_which(
                self._window,
                f"“{path.name}” has comments, and saving cannot keep them.",
                "Saving a copy leaves this file as it is. Replace writes it anew, without them.",
                *(_COPY, _REPLACE),
            )
        return _REPLACE

    def _write(self, path: Path) -> bool:
        try:
            save_scenario(self._editor.controller.outline.kept, path)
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
        answer, button = ask_to_save(self._window, self.name), QMessageBox.StandardButton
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
        #: Of the file as it was opened or last saved, by which a change from outside is noticed.
        self.digest = _digest(_content(self.path))
        if self.path:
            self.remember(self.path)
            remove_abandoned_drafts(self.path.parent)
        self.renamed.emit()

    def remember(self, path: Path) -> None:
        recent = [path, *(other for other in self.recent if other != path)]
        self._preferences.setValue(_RECENT_KEY, [str(p) for p in recent[:_MOST_RECENT]])
