"""The buttons that play the simulation, its speed, and the round."""

from math import isinf

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QSlider, QToolBar, QToolButton

from regretlab.gui.commands import Commands
from regretlab.gui.controller import SPEEDS, Controller
from regretlab.gui.widgets import ElidedLabel, action_button, label


class Toolbar(QToolBar):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__("Play")
        self._controller = controller
        self.setMovable(False)
        self.setIconSize(QSize(18, 18))
        self.toggleViewAction().setVisible(False)
        digit = self.fontMetrics().horizontalAdvance("0")

        self.play = action_button(commands.play)
        self.play.setObjectName("primary")
        self.play.setMinimumWidth(12 * digit)
        self.step = action_button(commands.step)
        self.back = action_button(commands.back)
        self.reset = action_button(commands.reset)

        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFixedWidth(15 * digit)
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("Speed (+ and −)")
        self.speed.valueChanged.connect(controller.set_speed)
        self.speed_text = label(style="note")
        self.speed_text.setFixedWidth(16 * digit)

        self.swap = action_button(commands.swap)
        self.swap.setProperty("outlined", True)
        self.swap.setMinimumWidth(24 * digit)
        self.swap.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        choices = QMenu(self.swap)
        choices.addActions(commands.adversaries)
        self.swap.setMenu(choices)

        self.round = ElidedLabel("heading")
        self.round.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.round.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

        for widget in (self.play, self.back, self.step, self.reset, label("   Speed ", "note")):
            self.addWidget(widget)
        for control in (self.speed, self.speed_text, self.swap, self.round, label(" ")):
            self.addWidget(control)

        controller.pace_changed.connect(self._show_speed)
        controller.moved.connect(self._show_round)
        controller.progressed.connect(self._show_progress)
        self._show_speed()

    def _show_speed(self) -> None:
        with QSignalBlocker(self.speed):
            self.speed.setValue(self._controller.speed_place)
        speed = SPEEDS[self._controller.speed_place]
        unit = "round/s" if speed == 1 else "rounds/s"
        self.speed_text.setText("Full speed" if isinf(speed) else f"{speed:,} {unit}")

    def _show_round(self) -> None:
        session = self._controller.session
        self.round.setText(f"Round {session.round:,} of {session.scenario.rounds:,}")

    def _show_progress(self, share: float) -> None:
        self.round.setText(f"Going to round {self._controller.session.round:,}… {share:.0%}")
