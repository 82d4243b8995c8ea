"""Tells the user when a file that the scenario plays has changed, and offers to read it again."""

from PySide6.QtCore import QFileSystemWatcher, QTimer

from regretlab.gui.state.editor import Editor
from regretlab.gui.widgets.strip import Strip
from regretlab.models.live.changed_files import changed_files_notice
from regretlab.models.live.edits import with_fresh_data
from regretlab.models.tables.reading import Reading

#: A spreadsheet saves in several steps, and the file is looked at only once they are over.
_SETTLE_MS = 400


class DataWatch(Strip):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._readings: list[Reading] = []
        self._watcher = QFileSystemWatcher(self)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._look)
        self._watcher.fileChanged.connect(lambda: self._settled.start())
        editor.controller.rearranged.connect(self._follow_the_scenario)

    def _follow_the_scenario(self) -> None:
        if (readings := self._editor.controller.scenario.readings) != self._readings:
            self._readings = readings
            self._look()

    def _look(self) -> None:
        # A file that is saved by replacing it drops off the watch, so it is added anew.
        for path in self._watcher.files():
            self._watcher.removePath(path)
        for reading in self._readings:
            self._watcher.addPath(str(reading.path))
        if notice := changed_files_notice(self._editor.controller.scenario):
            self.offer(notice, "Use the new data", self._read_again)
        else:
            self.hide()

    def _read_again(self) -> None:
        self._editor.apply("use the new data", with_fresh_data)
        self._look()
