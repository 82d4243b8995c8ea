"""What a policy that never learns would have earned, by weighting the rows of a log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regretlab.models.core.arrays import Floats, Integers, Interval
from regretlab.models.evaluation.intervals import Sample, effective_size, matched
from regretlab.models.tables.log_rows import Log
from regretlab.models.tables.source import DataError


@dataclass(frozen=True)
class ArmSummary:
    """In the user's units, like all that follows."""

    name: str
    rows: int
    mean: float
    interval: Interval
    #: The mean that the verdict goes by: weighted, within periods, or by person.
    compared_as: float
    #: For yes-or-no rewards, its chance of being the best arm.
    chance_best: float | None


@dataclass(frozen=True)
class FixedValue:
    label: str
    #: Σ w·r / n (Horvitz and Thompson, 1952): unbiased, and noisy.
    ips: float
    ips_interval: Interval
    #: Σ w·r / Σ w: slightly biased, and steadier.
    snips: float
    snips_interval: Interval
    #: (Σ w)² / Σ w²: how many rows of equal weight these are worth.
    effective_sample: float
    #: With contexts or a proposed policy: a model's estimate, and that corrected by the weights.
    direct: float | None = None
    doubly_robust: float | None = None
    doubly_robust_interval: Interval | None = None


def rows_by_arm(log: Log) -> list[Integers]:
    return np.split(np.argsort(log.arms, kind="stable"), log.counts.cumsum()[:-1])


def chances_of(log: Log) -> Floats:
    """The propensities, or where the log has none, each arm's share of the rows."""
    return log.counts[log.arms] / len(log.arms) if log.propensities is None else log.propensities


def summarise_arms(
    log: Log, compared_as: Sequence[float], chances: Sequence[float] | None
) -> Iterator[ArmSummary]:
    for arm, rows in enumerate(rows_by_arm(log)):
        sample = Sample.of(log.rewards[rows], np.ones(len(rows)), log.ends)
        plain = log.scale.value(sample.mean), log.scale.interval(sample.interval())
        chance = chances[arm] if chances else None
        yield ArmSummary(log.names[arm], len(rows), *plain, compared_as[arm], chance)


def fixed_values(log: Log) -> list[FixedValue]:
    """The uniform policy, then each arm alone."""
    weights = 1 / chances_of(log)
    values = [_value("uniform", log, log.rewards, weights / len(log.names))]
    for name, rows in zip(log.names, rows_by_arm(log), strict=True):
        values.append(_value(f"always {name}", log, log.rewards[rows], weights[rows]))
    return values


def proposal_value(log: Log) -> FixedValue:
    """Raises `DataError`."""
    assert log.proposal
    weights = log.proposal.of_the_pull / chances_of(log)
    if not weights.any():
        raise DataError(
            f'"{log.proposal.label}" never agrees with the log, so it cannot be judged.'
        )
    weighted = replace(log, propensities=chances_of(log))
    return _value(log.proposal.label, weighted, log.rewards[weights > 0], weights[weights > 0])


def _value(label: str, log: Log, rewards: Floats, weights: Floats) -> FixedValue:
    """The rows of the log that are not given have a weight of 0."""
    sample, effective = Sample.of(rewards, weights, log.ends), effective_size(weights)
    snips = log.scale.value(sample.mean), log.scale.interval(sample.interval())
    if log.propensities is None:  # weights made from the log's own shares add up exactly
        return FixedValue(label, *snips, *snips, effective)
    rows, terms = len(log.arms), weights * log.scale.value(rewards)
    ends = weights.max() * np.array([log.scale.worst, log.scale.best, 0])
    least, span = float(ends.min()), float(np.ptp(ends))
    ips = float(terms.sum() / rows)
    variance = max(float((terms / span) @ (terms / span)) / rows - (ips / span) ** 2, 0) / rows
    # As for SNIPS, heavy rows that happen not to have paid must not make it look certain.
    squares = (log.scale.value(rewards) - snips[0]) ** 2
    spread = float(np.average(squares, weights=weights))
    variance = max(variance, spread * float((weights / span) @ (weights / span)) / rows**2)
    low, high = (least + end * span for end in matched((ips - least) / span, variance, rows))
    if log.ends:  # Among amounts, it must allow for huge values that were missed, as SNIPS does.
        below, above = (ips + end - snips[0] for end in snips[1])
        low, high = min(low, below), max(high, above)
    return FixedValue(label, ips, (low, high), *snips, effective)
