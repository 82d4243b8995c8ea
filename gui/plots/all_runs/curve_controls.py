"""The options in the header of a plot of curves."""

from collections.abc import Callable
from math import log

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from regretlab.gui.widgets.buttons import tool_button
from regretlab.gui.widgets.labels import fix_width, label
from regretlab.models.charts.scales import round_up
from regretlab.models.live.curves import DISCOUNTED_ROUNDS, MAX_DISCOUNT, USUAL_DISCOUNT

_DISCOUNTS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, MAX_DISCOUNT)


def _toggle(text: str, tip: str) -> QToolButton:
    button = tool_button()
    button.setText(text)
    button.setToolTip(tip)
    button.setCheckable(True)
    return button


class CurveControls:
    def __init__(self, changed: Callable[[], None], switch_to: Callable[[str], object]) -> None:
        self._key = ""
        self.reward = _toggle("Reward", "Show the reward per round in place of the regret")
        self.reward.clicked.connect(lambda on: switch_to("reward" if on else "regret"))
        self.log = _toggle("Log", "Put the rounds on a log axis, where ln t is a straight line")
        self.theory = _toggle("Theory", "Draw the bounds that hold for this scenario")
        self.discount = QSlider(Qt.Orientation.Horizontal)
        self.discount.setAccessibleName("Discount γ")
        self.discount.setRange(0, len(_DISCOUNTS) - 1)
        self.discount.setPageStep(1)
        self.discount.setValue(_DISCOUNTS.index(USUAL_DISCOUNT))
        fix_width(self.discount, 11)
        self._discount_text = label()
        fix_width(self._discount_text, 9.5)
        self.discount.valueChanged.connect(self._show_discount)
        for signal in (self.log.clicked, self.theory.clicked, self.discount.valueChanged):
            signal.connect(lambda: changed())
        self._show_discount()
        self.widgets: list[QWidget] = [
            self.discount,
            self._discount_text,
            self.theory,
            self.log,
            self.reward,
        ]

    @property
    def logarithmic(self) -> bool:
        return self.log.isChecked()

    @property
    def wants_theory(self) -> bool:
        return self.theory.isChecked() and self._key == "regret"

    @property
    def gamma(self) -> float:
        return _DISCOUNTS[self.discount.value()]

    @property
    def rounds_that_count(self) -> int:
        """By when the discount has left a ten-thousandth of a reward's worth."""
        return min(int(round_up(log(1e-4) / log(self.gamma))), DISCOUNTED_ROUNDS)

    def suit(self, key: str, has_bounds: bool, secret: bool) -> None:
        """Show only the options that mean something for this measure."""
        self._key = key
        self.reward.setVisible(key in ("regret", "reward") and not secret)
        self.reward.setChecked(key == "reward")
        self.theory.setVisible(key == "regret" and has_bounds)
        self.discount.setVisible(key == "discounted")
        self._discount_text.setVisible(key == "discounted")

    def _show_discount(self) -> None:
        self._discount_text.setText(f"γ = {self.gamma:g}")
