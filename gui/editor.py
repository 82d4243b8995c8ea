"""Applies the user's edits to the scenario, so that each can be undone."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from regretlab.gui.controller import Controller
from regretlab.models.changes import Era
from regretlab.models.errors import ScenarioError, plain_errors
from regretlab.models.live.session import check_watchable, restarts
from regretlab.models.scenario import Scenario


class _Edit(QUndoCommand):
    def __init__(self, text: str, controller: Controller, new: Scenario, advance: bool) -> None:
        super().__init__(text)
        self._controller = controller
        self._old, self._new = controller.scenario, new
        round = controller.session.round
        # Undoing a restart or a move also gives back the round; other edits leave it alone.
        self._old_round = round if advance or restarts(self._old, new) else None
        self._new_round = round + 1 if advance else None

    def redo(self) -> None:
        self._controller.adopt(self._new, self._new_round)

    def undo(self) -> None:
        self._controller.adopt(self._old, self._old_round)


class Editor(QObject):
    #: An edit was refused, and this says why.
    refused = Signal(str)
    #: An edit was made. The text is empty unless it did more than the user may have expected.
    applied = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.history = QUndoStack(self)
        controller.opened.connect(self.history.clear)

    @property
    def round(self) -> int:
        """The round after which an edit to the world applies.

        At the horizon no round is left, so the edit goes back to where the last era began.
        """
        session = self.controller.session
        if session.round < session.scenario.rounds:
            return session.round
        return session.scenario.era_after(session.round - 1).after

    @property
    def era(self) -> Era:
        return self.controller.scenario.era_after(self.round)

    def apply(self, text: str, edit: Callable[[Scenario], Scenario], advance: bool = False) -> bool:
        """Make an edit, and say whether it was accepted. `advance` also plays the next round."""
        old, round = self.controller.scenario, self.round
        try:
            with plain_errors():
                new = edit(old)
            check_watchable(new)
        except ScenarioError as error:
            self.refused.emit(str(error))
            return False
        if new == old:
            if advance:
                self.controller.step(1)
            return True
        if restarts(old, new):
            self.controller.pause()
        self.history.push(_Edit(text, self.controller, new, advance))
        dropped = sum(c.after > round for c in old.changes) - sum(
            c.after > round for c in new.changes
        )
        plural = "1 later change was" if dropped == 1 else f"{dropped} later changes were"
        self.applied.emit(
            f"{plural} discarded. Undo brings back the old future." if dropped > 0 else ""
        )
        return True
