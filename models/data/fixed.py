"""What a policy that never learns would have earned, by weighting the rows of a log."""

from dataclasses import dataclass

import numpy as np

from regretlab.models.arrays import Floats, Integers
from regretlab.models.data.intervals import Interval, matched
from regretlab.models.data.log import Log


@dataclass(frozen=True)
class ArmSummary:
    """In the user's units, like all that follows."""

    name: str
    rows: int
    mean: float
    interval: Interval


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


def rows_by_arm(log: Log) -> list[Integers]:
    return np.split(np.argsort(log.arms, kind="stable"), log.counts.cumsum()[:-1])


def chances_of(log: Log) -> Floats:
    """The propensities, or where the log has none, each arm's share of the rows."""
    return log.counts[log.arms] / len(log.arms) if log.propensities is None else log.propensities


def summarise_arms(log: Log) -> list[ArmSummary]:
    summaries = []
    for name, rows in zip(log.names, rows_by_arm(log), strict=True):
        mean, interval, _ = weighted_mean(log.rewards[rows], np.ones(len(rows)))
        summaries.append(
            ArmSummary(name, len(rows), log.scale.value(mean), log.scale.interval(interval))
        )
    return summaries


def fixed_values(log: Log) -> list[FixedValue]:
    """The uniform policy, then each arm alone."""
    weights = 1 / chances_of(log)
    values = [_value("uniform", log, log.rewards, weights / len(log.names))]
    for name, rows in zip(log.names, rows_by_arm(log), strict=True):
        values.append(_value(f"always {name}", log, log.rewards[rows], weights[rows]))
    return values


def _value(label: str, log: Log, rewards: Floats, weights: Floats) -> FixedValue:
    """The rows of the log that are not given have a weight of 0."""
    mean, interval, effective = weighted_mean(rewards, weights)
    snips = log.scale.value(mean), log.scale.interval(interval)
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
    low, high = matched((ips - least) / span, variance, rows)
    return FixedValue(label, ips, (least + low * span, least + high * span), *snips, effective)


def weighted_mean(rewards: Floats, weights: Floats) -> tuple[float, Interval, float]:
    """The mean, its interval, and the effective sample size.

    The usual variance is too small when the heavy rows happen not to have paid, so it is never
    taken as less than that of the effective sample.
    """
    shares = weights / weights.sum()
    mean, effective = float(np.average(rewards, weights=weights)), 1 / float(shares @ shares)
    squares = (rewards - mean) ** 2
    # Fractions that happen to lie close together say little until there are several.
    doubt = (mean * (1 - mean) - float(shares @ squares)) / (1 + effective) ** 2
    variance = max(float(shares**2 @ squares), float(shares @ squares) / effective) + max(doubt, 0)
    return mean, matched(mean, variance, effective), effective
