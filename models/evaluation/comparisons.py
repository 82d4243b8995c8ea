"""Is the leading arm of a log really ahead of each of the others?"""

from dataclasses import dataclass
from math import hypot

import numpy as np
import scipy

from regretlab.models.core.arrays import Interval
from regretlab.models.evaluation.fixed import chances_of, rows_by_arm
from regretlab.models.evaluation.intervals import Sample
from regretlab.models.tables.log import Log

#: Among equal arms, a winner is named at most this often.
RISK = 0.05
#: An adaptive policy starves an arm that began badly, which makes ordinary tests too bold.
RISK_IF_ADAPTIVE = 0.005
#: Newcombe's interval is too narrow when a lead rests on fewer wins or losses than this.
FEWEST_OUTCOMES = 5
#: A p-value is not followed further down than this many standard errors, about 10⁻¹⁵.
_FURTHEST_Z = 8.0


@dataclass(frozen=True)
class Comparison:
    """The mean of the leading `arm` less that of the one it is set `against`, in users' units."""

    arm: str
    against: str
    difference: float
    interval: Interval
    #: The confidence of the interval, which rises with the number of arms.
    level: float
    #: Two-sided, for this pair alone.
    p: float
    #: Whether the log shows that `arm` is the better of the two.
    clear: bool

    @property
    def confidence(self) -> str:
        """Such as "95%" or "99.44%", with enough digits never to show 100%."""
        return f"{100 - float(f'{100 * (1 - self.level):.2g}'):.10g}%"


def compare_arms(log: Log, risk: float = RISK) -> list[Comparison]:
    """The leader against each other arm, from the closest contest to the clearest.

    The `risk` is shared equally among the comparisons, which is Bonferroni's correction.
    """
    weights = 1 / chances_of(log)
    samples = [Sample.of(log.rewards[rows], weights[rows], log.ends) for rows in rows_by_arm(log)]
    first = int(np.argmax([sample.mean for sample in samples]))
    leader, each = samples[first], risk / (len(samples) - 1)
    unit, found = log.scale.best - log.scale.worst, []
    for other, name in zip(samples, log.names, strict=True):
        if other is leader:
            continue
        ends = _lead(leader, other, float(-scipy.special.ndtri(each / 2)))
        low, high = sorted(unit * end for end in ends)
        clear = ends[0] > 0 and not _rests_on_few(leader, other)
        lead, p = unit * (leader.mean - other.mean) + 0.0, _p_value(leader, other)
        found.append(Comparison(log.names[first], name, lead, (low, high), 1 - each, p, clear))
    return sorted(found, key=lambda pair: (pair.clear, -pair.p, abs(pair.difference)))


def _lead(leader: Sample, other: Sample, z: float) -> Interval:
    """The interval of the difference, put together from those of the two means.

    With Wilson's intervals this is Newcombe's (1998), and Zou and Donner (2008) extend it to any.
    Among amounts, the two arms share one unseen extreme row between them.
    """
    (low, high), (other_low, other_high) = (s.interval(z, unseen=0.5) for s in (leader, other))
    lead = leader.mean - other.mean
    return (
        lead - hypot(leader.mean - low, other_high - other.mean),
        lead + hypot(high - leader.mean, other.mean - other_low),
    )


def _p_value(leader: Sample, other: Sample) -> float:
    """One less the confidence at which the interval of the difference just reaches 0."""

    def lowest(z: float) -> float:
        return _lead(leader, other, z)[0]

    if lowest(0) <= 0:
        return 1.0
    z = _FURTHEST_Z if lowest(_FURTHEST_Z) > 0 else scipy.optimize.brentq(lowest, 0, _FURTHEST_Z)
    return float(2 * scipy.special.ndtr(-z))


def _rests_on_few(leader: Sample, other: Sample) -> bool:
    wins, losses = leader.mean * leader.size, (1 - other.mean) * other.size
    return leader.ends is None and min(wins, losses) < FEWEST_OUTCOMES - 1e-9
