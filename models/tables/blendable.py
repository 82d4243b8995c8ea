"""Rows on which a whole row of weights can be scored: forecasts, a market, or a regression."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.core.protocol import Blend
from regretlab.models.maths.best_blend import best_forecast_blend, best_mix
from regretlab.models.tables.scale import Scale


class Yardstick(NamedTuple):
    name: str
    #: What it earns in each round.
    rewards: Floats
    weights: Floats


@dataclass(frozen=True)
class Blendable:
    kind: Blend
    names: tuple[str, ...]
    #: Shape [rows, columns]: forecasts with NaN for a sleeper, price ratios, or features.
    inputs: Floats
    #: One for each round. The last rows of `inputs` may have none yet, and a market has none.
    truth: Floats
    #: From an error to a reward. A market's reward is the logarithm of its growth.
    scale: Scale = field(default_factory=Scale)
    _yardsticks: dict[int, list[Yardstick]] = field(default_factory=dict, repr=False)

    @property
    def measure(self) -> str:
        errors = "mean absolute error" if self.kind == "absolute" else "mean squared error"
        return "final wealth from 1" if self.kind == "growth" else errors

    def in_own_units(self, totals: Floats, rounds: Floats | int) -> Floats:
        """From total rewards after so many rounds, to the wealth or the mean error."""
        if self.kind == "growth":
            return np.exp(np.minimum(totals, 700))
        return self.scale.value(totals / np.maximum(rounds, 1))

    def reward(self, outcome: Floats, rows: slice) -> Floats:
        """For each row's forecast, or its growth."""
        if self.kind == "growth":
            return np.log(outcome)
        miss = np.abs(outcome - self.truth[rows])
        return self.scale.reward(miss if self.kind == "absolute" else miss**2)

    def yardsticks(self, rounds: int) -> list[Yardstick]:
        """Over the first so many rounds. The best fixed weights come last."""
        if rounds not in self._yardsticks:
            self._yardsticks[rounds] = self._find_yardsticks(rounds)
        return self._yardsticks[rounds]

    def _find_yardsticks(self, rounds: int) -> list[Yardstick]:
        rows = slice(rounds)
        inputs, count = self.inputs[rows], len(self.names)
        awake, known = ~np.isnan(inputs), np.nan_to_num(inputs)

        def fixed(name: str, weights: Floats) -> Yardstick:
            # Where all its experts sleep, a yardstick follows the average of the others.
            shares = weights + 1e-200
            outcome = known @ shares / (1 if self.kind == "linear" else awake @ shares)
            return Yardstick(name, self.reward(outcome, rows), weights)

        if self.kind == "linear":
            return [
                fixed("Least squares", np.linalg.lstsq(inputs, self.truth[rows])[0].astype(float))
            ]
        filled = np.where(awake, inputs, np.nanmean(inputs, axis=1, keepdims=True))
        best = int(self.reward(filled.T, rows).sum(axis=1).argmax())
        if self.kind == "growth":
            found = [fixed(f"Best stock ({self.names[best]})", np.eye(count)[best])]
            blend = fixed("Best fixed mix", best_mix(inputs))
        else:
            found = [fixed(f"Best expert ({self.names[best]})", np.eye(count)[best])]
            found.append(fixed("Plain average", np.full(count, 1 / count)))
            weights = best_forecast_blend(inputs - self.truth[rows, None], self.kind == "squared")
            blend = fixed("Best fixed blend", weights)
        # The search stops just short of a single column, where that is the best blend of all.
        winner = max([blend, *found], key=lambda yardstick: float(yardstick.rewards.sum()))
        return [*found, winner._replace(name=blend.name)]
