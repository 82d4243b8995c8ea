"""What comes of playing a scenario to its end."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, field
from typing import Any

import numpy as np

from regretlab.models.core.arrays import Floats, PerRun
from regretlab.models.core.version import VERSION
from regretlab.models.engine.estimate import Estimate, students_t
from regretlab.models.engine.regret import Ledger
from regretlab.models.policies.base import PolicySettings
from regretlab.models.scenarios.scenario import Scenario
from regretlab.models.tables.experts_table import ExpertsTable

RESULT_FORMAT = 1


@dataclass(frozen=True)
class Block:
    """The end of one block of runs."""

    regret: PerRun
    reward: PerRun
    #: Summed over the runs.
    pulls: Floats
    #: Shape [points, 4]: the round, the mean and the variance of the regret, and the mean reward.
    points: Floats

    @classmethod
    def of(
        cls, ledger: Ledger, opening_means: Floats | None, points: Sequence[Sequence[float]] = ()
    ) -> "Block":
        pulls = total_pulls(ledger, opening_means)
        return cls(ledger.regret, ledger.reward.copy(), pulls, np.reshape(points, (-1, 4)))


@dataclass(frozen=True)
class MeanCurve:
    """Means over the runs, at up to 100 evenly spaced rounds."""

    rounds: Floats
    regret: Floats
    #: Zero for one run.
    regret_stderr: Floats
    reward: Floats

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "MeanCurve":
        sizes = np.array([len(block.regret) for block in blocks])
        shares = sizes[:, None] / sizes.sum()
        rounds, means, variances, rewards = np.moveaxis(np.array([b.points for b in blocks]), 2, 0)
        mean = (shares * means).sum(axis=0)
        variance = (shares * (variances + (means - mean) ** 2)).sum(axis=0)
        stderr = np.sqrt(variance / max(sizes.sum() - 1, 1))
        return cls(rounds[0], mean, stderr, (shares * rewards).sum(axis=0))


def total_pulls(ledger: Ledger, opening_means: Floats | None) -> Floats:
    """Summed over the runs: by arm, or by rank where each run has means of its own."""
    pulls = ledger.pulls
    if opening_means is not None:
        pulls = np.take_along_axis(pulls, np.argsort(-opening_means, axis=1), axis=1)
    totals: Floats = pulls.sum(axis=0)
    return totals


def by_level(pulls: Floats, factors: tuple[tuple[str, ...], ...]) -> Floats:
    """The pulls of factored arms, summed for each level of each factor."""
    if not factors:
        return pulls
    grid = pulls.reshape([len(levels) for levels in factors])
    return np.concatenate(
        [np.moveaxis(grid, f, 0).reshape(size, -1).sum(axis=1) for f, size in enumerate(grid.shape)]
    )


@dataclass(frozen=True)
class PolicyResult:
    """How one policy fared."""

    label: str
    kind: str
    regret: Estimate
    reward: Estimate
    #: The mean for each arm, with the best arm first where each run draws its own means.
    pulls: tuple[float, ...]
    #: Each run's final regret and total reward.
    regrets: PerRun = field(compare=False, repr=False)
    rewards: PerRun = field(compare=False, repr=False)
    curve: MeanCurve = field(compare=False, repr=False)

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
            regret,
            reward,
            MeanCurve.of(blocks),
        )

    def regret_band(self) -> tuple[Floats, Floats]:
        """The 95% interval of the mean regret, along `curve`."""
        reach = students_t(len(self.regrets)) * self.curve.regret_stderr
        return self.curve.regret - reach, self.curve.regret + reach

    def to_dict(self) -> dict[str, Any]:
        estimates = {"regret": self.regret.to_dict(), "reward": self.reward.to_dict()}
        return {"label": self.label, "kind": self.kind, **estimates, "pulls": list(self.pulls)}


@dataclass(frozen=True)
class Standing:
    """A policy's place in a ranking."""

    policy: PolicyResult
    #: Its regret less the leader's, run by run. Both faced the same luck, which cancels.
    behind: Estimate

    @property
    def is_clearly_behind(self) -> bool:
        return self.behind.stderr is not None and self.behind.interval[0] > 0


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
        plain: dict[str, Any] = {
            "format": RESULT_FORMAT,
            "version": VERSION,
            "scenario": self.scenario.to_dict(),
            "policies": [policy.to_dict() for policy in self.policies],
        }
        if notes := self.scenario.environment.notes:
            plain["notes"] = list(notes)
        if own := self.own_units():
            plain["own_units"] = asdict(own)
        return plain

    def ranking(self) -> list[Standing]:
        """From the least mean regret to the most."""
        ranked = sorted(self.policies, key=lambda policy: policy.regret.mean)
        return [Standing(p, Estimate.of(p.regrets - ranked[0].regrets)) for p in ranked]

    def records(self) -> list[dict[str, Any]]:
        """A flat row for each policy, in the order of the ranking."""
        return [
            {"policy": standing.policy.label, "kind": standing.policy.kind, "rank": rank}
            | {"runs": len(standing.policy.regrets)}
            | _columns("regret", standing.policy.regret)
            | _columns("behind_best", standing.behind)
            | _columns("reward", standing.policy.reward)
            for rank, standing in enumerate(self.ranking(), 1)
        ]

    def curve_records(self) -> list[dict[str, Any]]:
        """A flat row for each policy and each round on its curve."""
        return [
            {"policy": policy.label, "round": int(round)}
            | {"regret": regret, "regret_stderr": stderr, "reward": reward}
            for policy in self.policies
            for round, regret, stderr, reward in np.column_stack(astuple(policy.curve)).tolist()
        ]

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


def _columns(name: str, estimate: Estimate) -> dict[str, float | None]:
    low, high = (None, None) if estimate.stderr is None else estimate.interval
    return {
        name: estimate.mean,
        f"{name}_stderr": estimate.stderr,
        f"{name}_low": low,
        f"{name}_high": high,
    }


def sole_table(scenario: Scenario) -> ExpertsTable | None:
    first, *later = (era.world for era in scenario.eras)
    unchanged = all(world.plays_like(first) for world in later)
    return first.settings.experts_table if unchanged else None
