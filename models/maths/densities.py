"""The shapes of densities, for drawing."""

import numpy as np

from regretlab.models.core.arrays import Floats

_POINTS = np.linspace(0, 1, 70)
_EDGE = 2e-3


def beta_outlines(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Points where each density has its mass, and heights that peak at 1. Shape [arms, points].

    A flat density is kept low, so that knowing nothing does not look like certainty.
    """
    a, b = a[:, None], b[:, None]
    mean = a / (a + b)
    deviation = np.sqrt(mean * (1 - mean) / (a + b + 1))
    low, high = np.maximum(mean - 5 * deviation, 0), np.minimum(mean + 5 * deviation, 1)
    xs = low + (high - low) * _POINTS
    inside = np.clip(xs, (high - low) * _EDGE, 1 - (high - low) * _EDGE)
    logs = (a - 1) * np.log(inside) + (b - 1) * np.log1p(-inside)
    shape = np.exp(logs - logs.max(axis=1, keepdims=True))
    peak = 1 / np.trapezoid(shape, xs, axis=1)[:, None]
    return xs, shape * np.minimum(peak / 4, 1)


def outlines(a: Floats, b: Floats, is_normal: bool) -> tuple[Floats, Floats]:
    """As `beta_outlines`, or for Normal densities with the means `a` and the deviations `b`."""
    if not is_normal:
        return beta_outlines(a, b)
    z = np.linspace(-3.5, 3.5, len(_POINTS))
    return a[:, None] + b[:, None] * z, np.exp(-(z**2) / 2) * np.clip(0.4 / b[:, None], 0.3, 1)
