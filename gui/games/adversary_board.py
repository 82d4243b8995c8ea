"""Be the adversary: see each policy's chances, then set what every expert earns."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from regretlab.gui.games.board import Board
from regretlab.gui.state.editor import Editor
from regretlab.gui.style import theme
from regretlab.gui.widgets.items import LEFT, RIGHT
from regretlab.models.core.typed import read_number
from regretlab.models.live.games import with_rewards


class ChanceBars(QWidget):
    """The chance that each policy follows one expert in the coming round."""

    def __init__(self) -> None:
        super().__init__()
        #: The label, the colour, and the chance if the policy can tell it.
        self.chances: Sequence[tuple[str, int, float | None]] = ()
        theme.follow(self, self._fit)

    def show_chances(self, chances: Sequence[tuple[str, int, float | None]]) -> None:
        self.chances = chances
        self._fit()
        self.update()

    def _fit(self) -> None:
        self.setFixedHeight(len(self.chances) * (theme.lines(1) + 6))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            for row, (label, colour, chance) in enumerate(self.chances):
                bar = QRectF(0, row * (metrics.height() + 6), self.width(), metrics.height() + 4)
                painter.fillRect(bar, theme.WASH)
                filled = QRectF(bar.x(), bar.y(), bar.width() * (chance or 0), bar.height())
                painter.fillRect(filled, theme.faded(theme.policy_colour(colour), 0.55))
                inside = bar.adjusted(4, 0, -4, 0)
                room = int(inside.width()) - metrics.horizontalAdvance("100% ")
                if room > metrics.horizontalAdvance("MM…"):  # or else the colour tells
                    name = metrics.elidedText(label, Qt.TextElideMode.ElideRight, room)
                    painter.drawText(inside, LEFT, name)
                painter.drawText(inside, RIGHT, "?" if chance is None else f"{chance:.0%}")


class AdversaryBoard(Board):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Pay as typed")
        self.side_button.setToolTip("Play the round with the rewards in the boxes")
        self.bars: list[ChanceBars] = []
        self.rewards: list[QLineEdit] = []
        for name in self.controller.scenario.names:
            reward = QLineEdit("1")
            reward.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            reward.setAccessibleName(f"Reward of {name}")
            reward.setToolTip("What this expert earns, from 0 to 1")
            reward.setMinimumWidth(24)
            reward.returnPressed.connect(self.side_button.click)
            self.rewards.append(reward)
            self.bars.append(ChanceBars())
            self.add_card(name, "Lose", self.bars[-1], reward)
            self.buttons[-1].setToolTip("Pay 0 for this expert and 1 for every other")

    def take_turn(self, arm: int) -> None:
        for other, reward in enumerate(self.rewards):
            reward.setText("0" if other == arm else "1")
        self.press_side_button()

    def press_side_button(self) -> None:
        round, row = self.controller.round, [reward.text() for reward in self.rewards]
        for reward in self.rewards:
            reward.clearFocus()  # so that the number keys take turns again
        self.editor.apply(
            "set rewards",
            lambda scenario: with_rewards(scenario, round, [read_number(text) for text in row]),
            advance=True,
        )

    def refresh(self) -> None:
        frame = self.controller.frame
        forecasts = [(lane, lane.run.forecast.chances) for lane in frame.shown]
        for arm, bars in enumerate(self.bars):
            bars.show_chances(
                [
                    (lane.label, lane.colour, None if chances is None else chances[arm])
                    for lane, chances in forecasts
                ]
            )
        for button in (self.side_button, *self.buttons):
            button.setEnabled(not self.over)
        regrets = ", ".join(f"{lane.label} {lane.regrets.mean():.1f}" for lane in frame.shown)
        self.status.setText(
            f"The game is over. Regret: {regrets}."
            if self.over
            else f"The bars show whom each policy may follow in round {frame.round + 1:,}. "
            "Choose who loses, by button or number key, or type the rewards."
        )
