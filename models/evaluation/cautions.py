"""What a reader of an evaluation must be told about the log."""

import numpy as np
import scipy

from regretlab.models.evaluation.fixed import FixedValue, rows_by_arm
from regretlab.models.tables.log import Log

ASSUMPTIONS = (
    "All methods assume that an arm’s rewards do not drift, that one pull does not affect another, "
    "and that every arm of interest is in the log.",
    "IPS and SNIPS weight each row by 1 / propensity, and assume that the propensity is right. "
    "IPS is unbiased. SNIPS divides by the sum of the weights, which makes it steadier.",
    "The queue evaluator answers each pull from that arm’s shuffled rewards, and stops when a run "
    "finds none left. It assumes that the logging policy ignored who or what it was choosing for.",
    "Rejection replay reads the shuffled log, and drops rows until one has the pulled arm. "
    "It drops more where propensities differ, which corrects for them, and so it runs out sooner.",
    "An arm is named the best only if its lead over every other arm has an interval that excludes "
    "0. Those intervals widen with the number of arms. All others are 95%, each on its own.",
    "For amounts, intervals allow for an arm having missed the largest and smallest values in the "
    "log. They cannot allow for larger values than any arm has seen, unless the range is given.",
    "A learning policy’s interval comes from bootstrapping the log. One is said to do best only "
    "if its interval overlaps no other.",
)
_FEW_ROWS = 10


def cautions(log: Log, uniform: FixedValue) -> list[str]:
    found = _without_propensities(log) if log.propensities is None else _about_weights(log, uniform)
    found += _one_huge_value(log)
    if thin := int((log.counts < _FEW_ROWS).sum()):
        arms = "1 arm has" if thin == 1 else f"{thin} arms have"
        found.append(
            f"{arms} fewer than {_FEW_ROWS} rows, which makes intervals rough and stops the "
            f'evaluators early. The thinnest is "{log.names[log.counts.argmin()]}".'
        )
    return found


def seems_adaptive(log: Log) -> bool:
    """Whether an arm's chance of being pulled changes along the log."""
    if (chances := log.propensities) is not None:
        return any(chances[rows].max() > 1.02 * chances[rows].min() for rows in rows_by_arm(log))
    is_sorted = log.is_summary or np.count_nonzero(np.diff(log.arms)) < len(log.names)
    return not is_sorted and _shares_move(log)


def _one_huge_value(log: Log) -> list[str]:
    """Points out a row that holds most of the variance of a sizeable log."""
    squares = (log.rewards - log.rewards.mean()) ** 2
    row = int(squares.argmax())
    if log.is_binary or len(squares) < 3 * _FEW_ROWS or squares[row] <= squares.sum() / 2:
        return []
    arm = log.arms[row]
    if log.counts[arm] == 1:
        return []
    mine = log.scale.value(log.rewards[log.arms == arm])
    value = log.scale.value(log.rewards[row])
    without = (mine.sum() - value) / (len(mine) - 1)
    return [
        f'One value of {value:,.6g} in "{log.names[arm]}" lies far from all the others. That arm’s '
        f"mean is {mine.mean():,.4g} with it, and {without:,.4g} without."
    ]


def _without_propensities(log: Log) -> list[str]:
    found = [
        "There are no propensities, so the arms are taken to have been given out at random, in "
        "fixed shares. If they were chosen for a reason, every estimate may be biased."
    ]
    if seems_adaptive(log):
        found.append(
            "The arms’ shares change along the log, so it seems to come from an adaptive policy. "
            "Means are then biased, mostly downwards, and intervals can be too narrow."
        )
    return found


def _shares_move(log: Log) -> bool:
    """Pearson's test of arm against quarter of the log, at 0.1%."""
    parts = [np.bincount(part, minlength=len(log.names)) for part in np.array_split(log.arms, 4)]
    expected = np.outer([part.sum() for part in parts], log.counts) / len(log.arms)
    statistic = ((np.array(parts) - expected) ** 2 / np.maximum(expected, 1e-9)).sum()
    return bool(scipy.special.chdtrc(3 * (len(log.names) - 1), statistic) < 0.001)


def _about_weights(log: Log, uniform: FixedValue) -> list[str]:
    chances, found = log.propensities, []
    assert chances is not None
    if seems_adaptive(log):
        found.append(
            "An arm’s propensity changes along the log, so it came from an adaptive policy, or one "
            "that looked at a context. Plain means and the queue evaluator may be biased, and all "
            "intervals are approximate."
        )
    if uniform.effective_sample < len(chances) / 5:
        found.append(
            f"The weights are extreme: propensities run from {chances.min():.3g} to "
            f"{chances.max():.3g}, so for the uniform policy these {len(chances):,} rows are worth "
            f"about {uniform.effective_sample:,.0f}. A few rows decide the estimates."
        )
    return found


def misfit(log: Log) -> str | None:
    """Why the weights cannot be trusted at all, if so. No winner is then named."""
    if log.propensities is None:
        return None
    weights = 1 / (log.propensities * len(log.names))
    if (certain := (log.propensities == 1).mean()) > 0.01:
        cause = f"in {certain:.0%} of the rows the propensity is 1, so no other arm had a chance"
    elif abs(weights.mean() - 1) > max(4 * weights.std() / np.sqrt(len(weights)), 0.05):
        cause = f"the uniform policy’s weights average {weights.mean():.3g}, not 1, so the "
        cause += "propensities are wrong or some arms are missing"
    else:
        return None
    return f"Do not trust IPS, SNIPS or replay here: {cause}."
