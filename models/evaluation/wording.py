"""Estimates as text, the same in the terminal and in the window."""

from math import floor, log10

from regretlab.models.core.arrays import Interval
from regretlab.models.core.explanation import figure
from regretlab.models.engine.results import Standing
from regretlab.models.evaluation.evaluation import Evaluation


def digits_for(evaluation: Evaluation) -> int:
    """Enough to give the width of the uniform policy's interval two figures."""
    uniform = evaluation.fixed[0]
    width = min(high - low for low, high in (uniform.ips_interval, uniform.snips_interval))
    return min(max(1 - floor(log10(max(width, 1e-9))), 1), 8)


def with_interval(value: float, interval: Interval, digits: int) -> str:
    low, high = (figure(end, digits) for end in interval)
    return f"{figure(value, digits)} ({low} to {high})"


def p_text(p: float) -> str:
    return "below 0.0001" if p < 1e-4 else f"{p:.2g}"


def lag_of(standing: Standing) -> str:
    doubt = "" if standing.is_clearly_behind else ", not clear"
    return with_interval(standing.behind.mean, standing.behind.interval, 1) + doubt
