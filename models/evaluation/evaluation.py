"""All that a log says about its arms and about some policies."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from math import floor, log10
from typing import Any

import numpy as np

from regretlab.models.core.arrays import Interval
from regretlab.models.core.explanation import digits_to_part, figure
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.core.streams import Streams
from regretlab.models.evaluation.cautions import ASSUMPTIONS, cautions, misfit, seems_adaptive
from regretlab.models.evaluation.comparisons import (
    FEWEST_OUTCOMES,
    RISK,
    RISK_IF_ADAPTIVE,
    Comparison,
    compare_arms,
)
from regretlab.models.evaluation.evaluators import Shelves
from regretlab.models.evaluation.fixed import ArmSummary, FixedValue, fixed_values, summarise_arms
from regretlab.models.evaluation.intervals import clear_winner
from regretlab.models.evaluation.learning import METHODS, RUNS, Point, trace
from regretlab.models.policies.base import PolicySettings
from regretlab.models.scenarios.scenario import Scenario
from regretlab.models.tables.log import Log, LogSource, read_log
from regretlab.models.tables.scale import Scale

EVALUATION_FORMAT = 1
USUAL_POLICIES = ("epsilon-greedy", "ucb1", "thompson")
USUAL_ROUNDS = 1_000
METHOD_NAMES = {"queue": "the queue evaluator", "replay": "rejection replay"}
_CURVE_POINTS = 100


@dataclass(frozen=True)
class Learned:
    """One policy under one method."""

    #: After the most rounds that every policy reached, so that they can be compared.
    end: Point
    #: As far as all of this policy's runs reached.
    curve: tuple[Point, ...]


@dataclass(frozen=True)
class PolicyValue:
    label: str
    kind: str
    #: None where some run could not play even one round.
    methods: Mapping[str, Learned | None]


@dataclass(frozen=True)
class Evaluation:
    rows: int
    skipped: int
    scale: Scale
    #: That of Beta arms with the log's spread, or None where every reward is 0 or 1.
    concentration: float | None
    arms: tuple[ArmSummary, ...]
    fixed: tuple[FixedValue, ...]
    policies: tuple[PolicyValue, ...]
    #: The name of the best arm, if the log shows which that is.
    winner: str | None
    comparisons: tuple[Comparison, ...]
    #: What the intervals support, and then what they do not, with all other cautions.
    findings: tuple[str, ...]
    warnings: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `regretlab evaluate --json` prints."""
        policies = [
            {"label": policy.label, "kind": policy.kind, "regret": None}
            | {
                method: learned
                and asdict(learned.end) | {"curve": list(map(asdict, learned.curve))}
                for method, learned in policy.methods.items()
            }
            for policy in self.policies
        ]
        plain = asdict(self) | {"policies": policies, "assumptions": ASSUMPTIONS}
        del plain["concentration"]
        return {"format": EVALUATION_FORMAT, **plain}


def evaluate_file(
    source: LogSource,
    policies: Sequence[Mapping[str, Any] | PolicySettings],
    rounds: int = USUAL_ROUNDS,
    seed: int = 0,
    progress: Progress = unheard,
) -> Evaluation:
    log = read_log(source, lambda share: progress(share / 4))
    return evaluate(log, policies, rounds, seed, lambda share: progress((1 + 3 * share) / 4))


def evaluate(
    log: Log,
    policies: Sequence[Mapping[str, Any] | PolicySettings],
    rounds: int = USUAL_ROUNDS,
    seed: int = 0,
    progress: Progress = unheard,
) -> Evaluation:
    """`policies` are tables as in a scenario. Each plays `rounds`, or until the log runs out."""
    fixed = fixed_values(log)
    learners = _play(log, policies, min(rounds, len(log.arms)), seed, progress) if policies else []
    comparisons = compare_arms(log, RISK_IF_ADAPTIVE if seems_adaptive(log) else RISK)
    findings: list[str] = []
    doubts: list[str] = []
    (findings if comparisons[0].clear else doubts).append(_verdict(log, comparisons[0]))
    for method, name in METHOD_NAMES.items() if learners else ():
        ends = [learned.end for p in learners if (learned := p.methods[method])]
        if not ends:
            doubts.append(f"The log is too thin for {name}, which ran out in the first round.")
        elif len(ends) > 1:
            span = f"over {ends[0].rounds:,} round{'s' * (ends[0].rounds > 1)}"
            if (best := _winner([end.interval for end in ends], log.scale)) is None:
                doubts.append(f"{name.capitalize()} cannot separate the policies {span}.")
            else:
                findings.append(f"{learners[best].label} does best {span}, by {name}.")
    if broken := misfit(log):
        findings, doubts = [], [broken]
        comparisons = [replace(pair, clear=False) for pair in comparisons]
    return Evaluation(
        len(log.arms),
        log.skipped,
        log.scale,
        _concentration(log),
        tuple(summarise_arms(log)),
        tuple(fixed),
        tuple(learners),
        comparisons[0].arm if comparisons[0].clear else None,
        tuple(comparisons),
        tuple(findings),
        (*doubts, *cautions(log, fixed[0]), *log.notes),
    )


def _verdict(log: Log, closest: Comparison) -> str:
    """The leader is the best arm if it wins even its closest contest."""
    upwards = log.scale.best > log.scale.worst
    way = "higher" if upwards else "lower"
    low, high = sorted(end if upwards else -end for end in closest.interval)
    digits = min(max(1 - floor(log10(max(high - low, 1e-9) / 2)), 0), 10)
    rival = f'"{closest.against}"' + ", its closest rival," * (len(log.names) > 2)
    span = f"{closest.confidence} interval {figure(low, digits)} to {figure(high, digits)}"
    if abs(closest.difference) < 1e-9 * (high - low):
        return (
            f'This log cannot separate the arms: "{closest.arm}" and "{closest.against}" have the '
            f"same mean (their difference has the {span})."
        )
    digits = digits_to_part(closest.difference, 0, digits)
    lead = f"{way} than that of {rival} by {figure(abs(closest.difference), digits)} ({span})"
    if closest.clear:
        taken = "" if log.is_binary and upwards else f", taking {way} as better"
        return f'"{closest.arm}" is the best arm{taken}: its mean is {lead}.'
    reason = "which could be chance"
    if low > 0:
        reason = f"but that rests on fewer than {FEWEST_OUTCOMES} wins or losses"
    rare = log.is_binary and log.rewards.sum() < min(10 * len(log.names), len(log.arms) / 10)
    paid = f" In all, only {log.rewards.sum():,.0f} of the pulls paid." if rare else ""
    return (
        f'This log cannot separate the arms: the mean of "{closest.arm}" is {lead}, {reason}.{paid}'
    )


def _play(
    log: Log,
    policies: Sequence[Mapping[str, Any] | PolicySettings],
    rounds: int,
    seed: int,
    progress: Progress,
) -> list[PolicyValue]:
    world = {"arms": len(log.names), "names": log.names}
    scenario = Scenario.from_dict(
        {"environment": world, "policies": policies, "rounds": rounds, "runs": RUNS, "seed": seed}
    )
    shelves = Shelves(log, Streams(seed).generator("log"))
    results: dict[str, list[Learned | None]] = {}
    done, total = 0, len(METHODS) * len(policies)

    def report(share: float) -> None:
        progress((done + share) / total)

    for method in METHODS:
        traces = []
        for policy in scenario.policies:
            traces.append(trace(log, shelves, scenario, policy, method, report))
            done += 1
        common = min(map(len, traces))
        results[method] = [Learned(t[common - 1], _thinned(t)) if common else None for t in traces]
    return [
        PolicyValue(policy.label, policy.kind, {m: results[m][place] for m in METHODS})
        for place, policy in enumerate(scenario.policies)
    ]


def _thinned(points: list[Point]) -> tuple[Point, ...]:
    places = np.unique(np.linspace(0, len(points) - 1, _CURVE_POINTS).round().astype(int))
    return tuple(points[place] for place in places)


def _winner(intervals: list[Interval], scale: Scale) -> int | None:
    upwards = scale.best > scale.worst
    return clear_winner([(low, high) if upwards else (-high, -low) for low, high in intervals])


def _concentration(log: Log) -> float | None:
    if log.is_binary:
        return None
    means = (np.bincount(log.arms, log.rewards) / log.counts)[log.arms]
    spread = max(((log.rewards - means) ** 2).mean(), 1e-12)
    return float(np.clip((means * (1 - means)).mean() / spread - 1, 0.01, 1e6))
