"""The direct and the doubly robust estimates (Dudík, Langford and Li, 2011)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regretlab.models.core.arrays import Floats, Integers
from regretlab.models.evaluation.fixed import FixedValue, chances_of, rows_by_arm
from regretlab.models.evaluation.intervals import Z
from regretlab.models.tables.log_rows import Log

_FOLDS = 5


def doubly_robust_terms(
    rewards: Floats, weights: Floats, of_pull: Floats, of_policy: Floats
) -> Floats:
    """For each row: what the model expects of the policy, plus its weighted miss on the pull."""
    return of_policy + weights * (rewards - of_pull)


def with_models(
    log: Log, fixed: Sequence[FixedValue], proposed: FixedValue | None, rng: np.random.Generator
) -> tuple[list[FixedValue], FixedValue | None]:
    """`fixed` is the uniform policy and then each arm alone."""
    rows, arms, chances = len(log.arms), len(log.names), chances_of(log)
    features = np.empty((rows, 0)) if log.contexts is None else log.contexts
    folds = rng.permutation(rows) % _FOLDS
    of_pull, of_uniform, of_proposal = np.zeros((3, rows))
    values = []
    for arm, own in enumerate(rows_by_arm(log)):
        expected = _cross_fitted(features, log.rewards, own, folds)
        of_pull[own] = expected[own]
        of_uniform += expected / arms
        if log.proposal and (chance := log.proposal.chance_of(arm)) is not None:
            of_proposal += chance * expected
        values.append(
            _completed(fixed[1 + arm], log, (log.arms == arm) / chances, expected, expected)
        )
    uniform = _completed(fixed[0], log, 1 / (arms * chances), of_pull, of_uniform)
    if proposed and log.proposal and log.proposal.chance_of(0) is not None:
        weights = log.proposal.of_the_pull / chances
        proposed = _completed(proposed, log, weights, of_pull, of_proposal)
    return [uniform, *values], proposed


def _cross_fitted(features: Floats, rewards: Floats, own: Integers, folds: Integers) -> Floats:
    """One arm's expected reward in every row, by ridge regression on its rows in other folds."""
    expected = np.empty(len(folds))
    for fold in range(_FOLDS):
        taught, asked = own[folds[own] != fold], folds == fold
        if not len(taught):
            expected[asked] = rewards[~asked].mean() if (~asked).any() else 0
            continue
        centre, mean = features[taught].mean(axis=0), rewards[taught].mean()
        x = features[taught] - centre
        slopes = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ (rewards[taught] - mean))
        expected[asked] = mean + (features @ slopes)[asked] - centre @ slopes
    return expected.clip(0, 1)


def _completed(
    value: FixedValue, log: Log, weights: Floats, of_pull: Floats, of_policy: Floats
) -> FixedValue:
    terms = doubly_robust_terms(log.rewards, weights, of_pull, of_policy)
    # Heavy rows that happen to fit the model must not make the estimate look certain. So the
    # variance is at least that of the usual miss under these weights, with one whole miss added.
    misses = (
        weights @ (log.rewards - of_pull) ** 2 + weights.max() * log.is_binary
    ) / weights.sum()
    variance = max(terms.var(), misses * (weights**2).mean() + of_policy.var())
    mean, reach = float(terms.mean()), Z * float(np.sqrt(variance / len(terms)))
    ends = max(mean - reach, min(mean, 0)), min(mean + reach, max(mean, 1))
    return replace(
        value,
        direct=log.scale.value(float(of_policy.mean())),
        doubly_robust=log.scale.value(mean),
        doubly_robust_interval=log.scale.interval(ends),
    )
