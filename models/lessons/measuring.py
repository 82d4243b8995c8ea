"""Takes readings from one policy's runs."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.engine.simulation import Match
from regretlab.models.live.curves import USUAL_DISCOUNT
from regretlab.models.maths.significance import CRITICAL_Z, PairTotals
from regretlab.models.policies.base import PolicySettings
from regretlab.models.scenarios.scenario import Scenario


@dataclass(frozen=True)
class Totals:
    """For each run, over some rounds."""

    rounds: int
    regret: Floats
    reward: Floats
    discounted: Floats
    pulls: Floats
    #: From round 1, however many rounds the rest covers.
    z: Floats

    def since(self, earlier: "Totals") -> "Totals":
        sums = ("rounds", "regret", "reward", "discounted", "pulls")
        return Totals(z=self.z, **{n: getattr(self, n) - getattr(earlier, n) for n in sums})


#: From totals and an arm to a value for each run. A reading is their mean.
MEASURES: dict[str, Callable[[Totals, int], Floats]] = {
    "regret": lambda totals, arm: totals.regret,
    "regret-rate": lambda totals, arm: totals.regret / totals.rounds,
    "worst-regret": lambda totals, arm: totals.regret.max(keepdims=True),
    "reward": lambda totals, arm: totals.reward,
    "reward-rate": lambda totals, arm: totals.reward / totals.rounds,
    "discounted": lambda totals, arm: totals.discounted,
    "pull-share": lambda totals, arm: totals.pulls[:, arm] / totals.rounds,
    "never-pulls": lambda totals, arm: 1.0 * (totals.pulls[:, arm] == 0),
    "rejections": lambda totals, arm: (np.abs(totals.z) > CRITICAL_Z).astype(float),
}
OF_AN_ARM = ("pull-share", "never-pulls")


def totals_at(
    scenario: Scenario, policy: PolicySettings, rounds: Collection[int]
) -> dict[int, Totals]:
    """From the start to each of these rounds."""
    match = Match(scenario, policy)
    ledger, runs = match.ledger, match.task.runs
    pair = PairTotals(runs) if match.task.arms == 2 else None
    discounted, found = np.zeros(runs), {}
    while True:
        if match.round in rounds:
            z = pair.z_scores(ledger.reward, ledger.pulls) if pair else np.zeros(runs)
            parts = (ledger.regret, ledger.reward, discounted, ledger.pulls, z)
            found[match.round] = Totals(match.round, *(part.copy() for part in parts))
        if match.round == max(rounds):
            return found
        worth, before = USUAL_DISCOUNT**match.round, ledger.reward.copy()
        decision, payout = match.step(scenario.era_after(match.round))
        discounted += worth * (ledger.reward - before)
        if pair:
            pair.book(decision.arms, payout.rewards)
