"""The dialog that starts a game."""

from collections.abc import Callable
from random import randrange

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from regretlab.gui.state.document import Document
from regretlab.gui.widgets.labels import label
from regretlab.models import Scenario
from regretlab.models.core.limits import MAX_SEED
from regretlab.models.live.games import GAUSSIAN_OFFER, MAX_GAME_ARMS, MAX_GAME_ROUNDS, bandit_game

#: From the seed, the number of arms and the number of rounds, and any options.
Game = Callable[..., Scenario]


class NewGameDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, game: Game, arms: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        sample = game(0, arms, 1)
        rows = QFormLayout(self)
        rows.addRow(rules := label(sample.notes, wrap=True))

        def number(name: str, low: int, high: int, value: int) -> QSpinBox:
            box = QSpinBox(minimum=low, maximum=high, value=value)
            rows.addRow(name, box)
            return box

        self.seed = number("Seed", 0, MAX_SEED, randrange(1, 1000))
        self.arms = number(f"{sample.environment.noun.capitalize()}s", 2, MAX_GAME_ARMS, arms)
        self.rounds = number("Rounds", 5, MAX_GAME_ROUNDS, 40)
        self.gaussian = QCheckBox(GAUSSIAN_OFFER)
        if game is bandit_game:
            rows.addRow(self.gaussian)
            self.gaussian.toggled.connect(lambda on: rules.setText(game(0, arms, 1, on).notes))
        rows.addRow(label("Everyone who enters the same numbers plays the same game.", "note"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Start", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        rows.addRow(buttons)
        self.seed.selectAll()


def ask_for_game(parent: QWidget, document: Document, title: str, game: Game, arms: int) -> None:
    dialog = NewGameDialog(parent, title, game, arms)
    if dialog.exec():
        sizes = dialog.seed.value(), dialog.arms.value(), dialog.rounds.value()
        document.start(game(*sizes, gaussian=True) if dialog.gaussian.isChecked() else game(*sizes))
    dialog.deleteLater()
