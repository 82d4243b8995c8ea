"""What the two boards share: a line of text, a button, and a card for each arm."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from regretlab.gui.state.editor import Editor
from regretlab.gui.style import theme
from regretlab.gui.widgets.buttons import text_button
from regretlab.gui.widgets.labels import ElidedLabel, label


class Board(QFrame):
    def __init__(self, editor: Editor, side_text: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.editor = editor
        self.controller = editor.controller
        self.status = label(wrap=True)
        self.side_button = text_button(side_text, self.press_side_button)
        self.buttons: list[QToolButton] = []
        header = QHBoxLayout()
        header.addWidget(self.status, 1)
        header.addWidget(self.side_button)
        self._cards = QHBoxLayout()
        column = QVBoxLayout(self)
        column.addLayout(header)
        column.addLayout(self._cards)

    @property
    def over(self) -> bool:
        return self.controller.round >= self.controller.scenario.rounds

    def add_card(self, name: str, verb: str, *contents: QWidget) -> None:
        """A card for the next arm, whose button and number key call `take_turn`."""
        arm = len(self.buttons)
        text = f"{verb} ({arm + 1})" if len(self.controller.scenario.names) < 8 else str(arm + 1)
        button = text_button(text, partial(self.take_turn, arm), primary=True)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.follow(button, lambda: button.setMinimumHeight(theme.lines(1.8)))
        button.setAccessibleName(f"{verb} {name}")
        QShortcut(QKeySequence(str(arm + 1)), self, button.click, autoRepeat=False)
        self.buttons.append(button)
        title = ElidedLabel("heading")
        title.setText(name)
        title.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        card = QFrame()
        card.setObjectName("card")
        column = QVBoxLayout(card)
        column.setSpacing(4)
        for widget in (title, *contents, button):
            column.addWidget(widget)
        self._cards.addWidget(card, 1)

    def take_turn(self, arm: int) -> None:
        raise NotImplementedError

    def press_side_button(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError
