"""Play it yourself: pull the arms, then reveal the truth."""

import numpy as np
from PySide6.QtCore import Qt

from regretlab.gui.games.board import Board
from regretlab.gui.state.editor import Editor
from regretlab.gui.widgets.labels import ElidedLabel
from regretlab.models.live.frame import LaneFrame
from regretlab.models.live.games import player_of, shares_beaten_and_tied, with_pull


def _line(style: str = "") -> ElidedLabel:
    line = ElidedLabel(style)
    line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    return line


class PullBoard(Board):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Reveal the truth")
        names = self.controller.scenario.names
        self.records = [_line() for _ in names]
        self.latest = [_line("heading") for _ in names]
        self.truths = [_line("note") for _ in names]
        for name, *lines in zip(names, self.records, self.latest, self.truths, strict=True):
            self.add_card(name, "Pull", *lines)

    def take_turn(self, arm: int) -> None:
        round = self.controller.round
        self.editor.apply("pull", lambda scenario: with_pull(scenario, round, arm), advance=True)

    def press_side_button(self) -> None:
        self.controller.reveal()

    def refresh(self) -> None:
        frame, secret = self.controller.frame, self.controller.secret
        index = player_of(frame.scenario)
        assert index is not None
        player = frame.lanes[index]
        pulls, means = (term.values for term in player.run.forecast.terms)
        truth = None if secret else player.run.true_means
        last = player.run.recent[-1] if frame.round else None
        for arm, button in enumerate(self.buttons):
            won = np.nan_to_num(means[arm]) * pulls[arm]
            self.records[arm].setText(
                f"won {won:.3g} of {pulls[arm]:.0f}" if pulls[arm] else "untried"
            )
            self.latest[arm].setText(
                f"+{last.rewards[arm]:.2g}" if last and last.arm == arm else ""
            )
            self.truths[arm].setText("mean ?" if truth is None else f"mean {truth[arm]:.3g}")
            button.setEnabled(not self.over)
        self.side_button.setVisible(secret)
        self.status.setText(self._standing(player))

    def _standing(self, player: LaneFrame) -> str:
        frame = self.controller.frame
        score, left = player.run.reward, frame.scenario.rounds - frame.round
        earned = f"You have earned {score:.4g} in {frame.round:,} pulls"
        if self.controller.secret or not frame.round:
            rest = (
                f", with {left:,} to go. Click an arm, or press its number."
                if left
                else ". That was the last."
            )
            return f"Seed {frame.scenario.seed}. {earned}{rest}"
        beaten = []
        for lane in frame.shown:
            if lane is not player:
                below, tied = shares_beaten_and_tied(score, lane.rewards)
                ties = f" (ties {tied:.0%})" if tied else ""
                beaten.append(f"{below:.0%} of {lane.label}’s{ties}")
        return f"{earned}. Of the runs, that beats {', '.join(beaten)}." if beaten else f"{earned}."
