"""The four panes. Each follows the scenario until the user picks a view for it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from regretlab.gui.commands import make_action
from regretlab.gui.controller import Controller
from regretlab.gui.exports import Exports
from regretlab.gui.pane import Pane
from regretlab.gui.plots.catalogue import CATALOGUE, usual_views

_WHY_PANE = 1
_WIDTHS = (11, 9, 11, 9)


class PaneGrid(QWidget):
    def __init__(self, controller: Controller, exports: Exports) -> None:
        super().__init__()
        self._controller = controller
        self._picks: dict[int, str] = {}
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.why = make_action(
            self, "Why this arm?", self._toggle_why, "W", tip="Show the formula and its numbers"
        )
        self.why.setCheckable(True)
        self.panes = [Pane(controller, exports) for _ in range(4)]
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        rows = [QHBoxLayout(), QHBoxLayout()]
        for row in rows:
            self._rows.addLayout(row)
        for place, pane in enumerate(self.panes):
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            pane.setMinimumSize(280, 170)
            pane.chosen.connect(partial(self.pick, place))
            rows[place // 2].addWidget(pane, _WIDTHS[place])
        controller.opened.connect(self._forget_picks)
        controller.rearranged.connect(self._arrange)
        controller.moved.connect(self._refresh_plots)
        controller.legible.connect(self._refresh_text)

    def pick(self, place: int, key: str) -> None:
        self._picks[place] = key
        self._show_picks()

    def _forget_picks(self) -> None:
        self._picks.clear()
        for pane in self.panes:
            if pane.view:
                pane.view.reset_options()

    def _toggle_why(self) -> None:
        if any(pane.key == "why" for pane in self.panes):
            self._picks = {place: key for place, key in self._picks.items() if key != "why"}
        else:
            self._picks[_WHY_PANE] = "why"
        self._show_picks()

    def _show_picks(self) -> None:
        self._arrange()
        if self._controller.settled:
            for pane in self.panes:
                pane.refresh()

    def _arrange(self) -> None:
        session, secret = self._controller.session, self._controller.secret
        keys = usual_views(session, secret)
        for place, key in self._picks.items():
            if place < len(keys) and CATALOGUE[key].suits(session) and not secret:
                keys[place] = key
        for place, pane in enumerate(self.panes):
            pane.present(keys[place] if place < len(keys) else None)
        self._rows.setStretch(0, 11)
        self._rows.setStretch(1, 9 if len(keys) > 2 else 0)
        self.why.setChecked("why" in keys)
        self.why.setEnabled(not secret)

    def _refresh_plots(self) -> None:
        for pane in self.panes:
            if pane.view and not pane.view.is_text:
                pane.refresh()

    def _refresh_text(self) -> None:
        for pane in self.panes:
            if pane.view and pane.view.is_text:
                pane.refresh()
