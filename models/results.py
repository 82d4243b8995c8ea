"""Playing a scenario to its end, and what comes of it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from math import ceil, sqrt
from typing import Any

import numpy as np

from regretlab.models.arrays import Floats, PerRun
from regretlab.models.data.experts_table import ExpertsTable
from regretlab.models.environments.from_file import TableSettings
from regretlab.models.limits import BLOCK_RUNS
from regretlab.models.policies.base import PolicySettings
from regretlab.models.regret import Ledger
from regretlab.models.scenario import Scenario
from regretlab.models.simulation import Match, runs_of

RESULT_FORMAT = 1
_ROUNDS_BETWEEN_REPORTS = 200


@dataclass(frozen=True)
class Estimate:
    """A mean over runs, and its standard error, which one run does not have."""

    mean: float
    stderr: float | None

    @classmethod
    def of(cls, values: PerRun) -> "Estimate":
        runs = len(values)
        # Centring on one run makes the spread of equal values exactly 0.
        stderr = float((values - values[0]).std(ddof=1)) / sqrt(runs) if runs > 1 else None
        return cls(float(values.mean()), stderr)


@dataclass(frozen=True)
class Block:
    """The end of one block of runs."""

    regret: PerRun
    reward: PerRun
    #: Summed over the runs.
    pulls: Floats

    @classmethod
    def of(cls, ledger: Ledger, opening_means: Floats | None) -> "Block":
        return cls(ledger.regret, ledger.reward.copy(), total_pulls(ledger, opening_means))


def total_pulls(ledger: Ledger, opening_means: Floats | None) -> Floats:
    """Summed over the runs: by arm, or by rank where each run has means of its own."""
    pulls = ledger.pulls
    if opening_means is not None:
        pulls = np.take_along_axis(pulls, np.argsort(-opening_means, axis=1), axis=1)
    totals: Floats = pulls.sum(axis=0)
    return totals


@dataclass(frozen=True)
class PolicyResult:
    """How one policy fared."""

    label: str
    kind: str
    regret: Estimate
    reward: Estimate
    #: The mean for each arm, with the best arm first where each run draws its own means.
    pulls: tuple[float, ...]

    @classmethod
    def of(cls, policy: PolicySettings, blocks: Sequence[Block]) -> "PolicyResult":
        regret = np.concatenate([block.regret for block in blocks])
        reward = np.concatenate([block.reward for block in blocks])
        pulls = np.sum([block.pulls for block in blocks], axis=0) / len(regret)
        return cls(
            policy.label,
            policy.kind,
            Estimate.of(regret),
            Estimate.of(reward),
            tuple(pulls.tolist()),
        )


@dataclass(frozen=True)
class OwnUnits:
    """Means per round in the units of the user's file, by name."""

    measure: str
    experts: dict[str, float]
    policies: dict[str, float]


@dataclass(frozen=True)
class Result:
    """How every policy of a scenario fared, in the scenario's order."""

    scenario: Scenario
    policies: tuple[PolicyResult, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `regretlab run --json` prints."""
        policies = [asdict(policy) | {"pulls": list(policy.pulls)} for policy in self.policies]
        plain = {"format": RESULT_FORMAT, "scenario": self.scenario.to_dict(), "policies": policies}
        if notes := self.scenario.environment.notes:
            plain["notes"] = list(notes)
        if own := self.own_units():
            plain["own_units"] = asdict(own)
        return plain

    def own_units(self) -> OwnUnits | None:
        """For a table of experts that is the world throughout."""
        if not (table := sole_table(self.scenario)):
            return None
        rounds = self.scenario.last_round
        experts = table.scale.value(table.rewards[:rounds].mean(axis=0)).tolist()
        return OwnUnits(
            f"mean {table.unit}",
            dict(zip(self.scenario.names, experts, strict=True)),
            {p.label: table.scale.value(p.reward.mean / max(rounds, 1)) for p in self.policies},
        )


def sole_table(scenario: Scenario) -> ExpertsTable | None:
    first, *later = (era.world for era in scenario.eras)
    unchanged = all(world.plays_like(first) for world in later)
    return first.settings.table if isinstance(first.settings, TableSettings) and unchanged else None


def run(scenario: Scenario, *, progress: Callable[[float], object] | None = None) -> Result:
    """Play every run to the end. `progress` is called now and then with the share that is done."""
    total = scenario.last_round * sum(runs_of(scenario, policy) for policy in scenario.policies)
    done = 0

    def report(decisions: int) -> None:
        nonlocal done
        done += decisions
        if progress:
            progress(done / total)

    results = []
    for policy in scenario.policies:
        count = ceil(runs_of(scenario, policy) / BLOCK_RUNS)
        blocks = [play_block(scenario, policy, block, report) for block in range(count)]
        results.append(PolicyResult.of(policy, blocks))
    return Result(scenario, tuple(results))


def play_block(
    scenario: Scenario, policy: PolicySettings, block: int, report: Callable[[int], None]
) -> Block:
    """Play one block to the end, reporting the number of decisions as they are made."""
    match = Match(scenario, policy, block)
    opening_means = match.opening_means()
    while rounds := min(scenario.last_round - match.round, _ROUNDS_BETWEEN_REPORTS):
        for _ in range(rounds):
            match.step(scenario.era_after(match.round))
        report(rounds * match.task.runs)
    return Block.of(match.ledger, opening_means)
