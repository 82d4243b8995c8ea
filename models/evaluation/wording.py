"""Estimates as text, the same in the terminal and in the window."""

from math import floor, log10

from regretlab.models.evaluation.evaluation import Evaluation


def digits_for(evaluation: Evaluation) -> int:
    """Enough to give the width of the uniform policy's interval two figures."""
    uniform = evaluation.fixed[0]
    width = min(high - low for low, high in (uniform.ips_interval, uniform.snips_interval))
    return min(max(1 - floor(log10(max(width, 1e-9))), 1), 8)


def p_text(p: float) -> str:
    return "below 0.0001" if p < 1e-4 else f"{p:.2g}"
