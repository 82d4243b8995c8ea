"""The main window, which assembles the panels."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from regretlab.gui.appearance import Appearance
from regretlab.gui.banner import Banner
from regretlab.gui.commands import Commands
from regretlab.gui.controller import Controller
from regretlab.gui.data.desk import DataDesk
from regretlab.gui.data_watch import DataWatch
from regretlab.gui.document import Document
from regretlab.gui.editor import Editor
from regretlab.gui.experiments.dialog import ExperimentDialog
from regretlab.gui.exports import Exports
from regretlab.gui.footer import Footer
from regretlab.gui.games.table import GameTable
from regretlab.gui.keyboard import TabbedKeys
from regretlab.gui.lessons.commands import LessonCommands
from regretlab.gui.lessons.guide import Guide
from regretlab.gui.lessons.panel import LessonPanel
from regretlab.gui.menus import build_menus
from regretlab.gui.own_policies import OwnPolicies
from regretlab.gui.pane_grid import PaneGrid
from regretlab.gui.setup.panel import SetupPanel
from regretlab.gui.stage import Stage
from regretlab.gui.strip import Strip
from regretlab.gui.toolbar import Toolbar
from regretlab.models import Scenario


class MainWindow(QMainWindow):
    closing = Signal()

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        super().__init__()
        self.appearance = Appearance(self)
        self.controller = Controller(scenario)
        self.editor = Editor(self.controller)
        self.document = Document(self.editor, self, path)
        self.desk = DataDesk(self.controller, self.document, self)
        self.exports = Exports(self.document, self)
        self.own_policies = OwnPolicies(self.editor, self.document, self)
        self.experiment = ExperimentDialog(self.editor, self.document, self)
        self.commands = Commands(self.editor, self)

        self.guide = Guide(self.editor, self.document)
        self.lesson_commands = LessonCommands(self.guide, self.document, self)
        self._tabbed_keys = TabbedKeys(self)

        self.toolbar = Toolbar(self.controller, self.commands, self.appearance.present)
        self.strip = Strip()
        self.data_watch = DataWatch(self.editor)
        self.setup = SetupPanel(self.editor)
        self.lesson = LessonPanel(self.guide, self.lesson_commands, self.appearance.present)
        self.game = GameTable(self.editor)
        self.panes = PaneGrid(self.controller, self.exports)
        self.footer = Footer(self.controller, self.commands, self.panes.why)
        self.stage = Stage(self)
        self.banner = Banner(self.stage.middle)
        self.setCentralWidget(self.stage)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self._back_out)
        build_menus(self)
        self.setAcceptDrops(True)

        self.editor.refused.connect(self.banner.complain)
        self.editor.history.indexChanged.connect(self.banner.hide)
        self.editor.applied.connect(self.banner.notify)
        self.document.failed.connect(self.banner.complain)
        self.document.data_offered.connect(self.desk.open)
        for fault in (self.own_policies.failed, self.document.failed):
            fault.connect(lambda text: self.experiment.relay(text, fault=True))
        self.own_policies.done.connect(self.experiment.relay)
        self.controller.faulted.connect(self.banner.complain)
        for source in (self.desk, self.exports, self.own_policies, self.lesson_commands):
            source.failed.connect(self.banner.complain)
            source.done.connect(self.banner.notify)
        self.document.lesson_offered.connect(self.guide.open)
        self.guide.failed.connect(self.banner.complain)
        self.guide.said.connect(self.banner.notify)
        self.guide.turned.connect(self._show_title)
        self.appearance.said.connect(self.banner.notify)
        self.document.renamed.connect(self._show_title)
        self.controller.opened.connect(self.banner.notify)
        self.controller.opened.connect(self.stage.setFocus)
        self._show_title()
        self.controller.announce()

    def focusNextPrevChild(self, next: bool) -> bool:
        moved = super().focusNextPrevChild(next)
        self._tabbed_keys.lend_to(self.focusWidget())
        return moved

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        if [file.suffix for file in files] == [".py"]:
            self.banner.complain("Dropping a file never runs code. Use Policies ▸ Load to run it.")
        elif len(files) == 1:
            self.document.open(files[0])
        else:
            self.banner.complain(f"That is {len(files)} files. Drop one at a time.")

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.document.may_close())
        if event.isAccepted():
            self.closing.emit()
            self.guide.close()
            self.controller.stop()
            self.desk.close()
            self.experiment.reject()

    def _back_out(self) -> None:
        self.stage.setFocus()
        if self.banner.isVisible():
            self.banner.hide()
        elif self.panes.enlarged is not None:
            self.panes.toggle_size(self.panes.enlarged)
        elif self.appearance.presenting:
            self.appearance.present.trigger()

    def _show_title(self) -> None:
        name = (
            self.guide.lesson.title if self.guide.lesson and self.guide.step else self.document.name
        )
        # Qt takes "[*]" for the place of the modified mark, and a doubled one for the text itself.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Regret Lab")
        self.setWindowModified(self.document.modified)
