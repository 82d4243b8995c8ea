"""The place above the plots where a board appears when the scenario is a game."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from regretlab.gui.games.adversary_board import AdversaryBoard
from regretlab.gui.games.board import Board
from regretlab.gui.games.pull_board import PullBoard
from regretlab.gui.state.editor import Editor
from regretlab.models.live.games import is_adversary_game, player_of


class GameTable(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._laid_for: object = None
        self._allowed = True
        self.board: Board | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        editor.controller.rearranged.connect(self._lay)
        editor.controller.legible.connect(self._refresh)

    def _lay(self) -> None:
        scenario = self._editor.controller.scenario
        kind: type[PullBoard | AdversaryBoard] | None = None
        if player_of(scenario) is not None:
            kind = PullBoard
        elif is_adversary_game(scenario):
            kind = AdversaryBoard
        if (kind, scenario.names) == self._laid_for:
            return
        self._laid_for = kind, scenario.names
        if self.board:
            self.board.hide()
            self.board.deleteLater()
        self.board = kind(self._editor) if kind else None
        if self.board:
            self._layout.addWidget(self.board)
        self.allow(self._allowed)

    def allow(self, allowed: bool) -> None:
        self._allowed = allowed
        self.setVisible(allowed and self.board is not None)

    def _refresh(self) -> None:
        if self.board:
            self.board.refresh()
