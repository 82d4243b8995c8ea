"""Draws from many Beta distributions at once, about twice as fast as `Generator.beta`.

Thompson sampling spends nearly all its time here. NumPy draws one number at a time; this makes one
attempt at all of them in single precision, where logarithms and sines are vector instructions, and
leaves the few rejected attempts to NumPy. Both routes give the same distribution.
"""

import numpy as np

from regretlab.models.core.arrays import Floats

#: Below this many draws, NumPy's single call is the quicker.
_WORTHWHILE = 1_500


def draw_beta(a: Floats, b: Floats, rng: np.random.Generator) -> Floats:
    """X / (X + Y), with X ~ Gamma(a) and Y ~ Gamma(b) by Marsaglia and Tsang's method (2000)."""
    if a.size < _WORTHWHILE:
        return rng.beta(a, b)
    shapes = np.array([a.ravel(), b.ravel()], dtype=np.float32)
    # Uniform in (0, 1], from 32 bits each.
    bits = rng.bit_generator.random_raw(2 * a.size).view(np.uint32).reshape(4, -1)
    uniform = (bits.astype(np.float32) + 1) * 2.0**-32

    # Box and Muller's pair of independent normals.
    radius, angle = np.sqrt(-2 * np.log(uniform[0])), 2 * np.pi * uniform[1]
    normal = np.array([np.cos(angle), np.sin(angle)]) * radius

    with np.errstate(invalid="ignore", divide="ignore"):  # a NaN fails the test, as it should
        d = shapes - 1 / 3
        root = 1 + normal / np.sqrt(9 * d)
        step = root - 1
        # The method's x²/2 + d(1 − v + ln v) at v = root³, arranged to lose no digits for large d.
        log_chance = 3 * d * (np.log(root) - step * (1 - step * (1 / 2 - step / 3)))
        accepted = (np.log(uniform[2:]) <= log_chance) & (shapes >= 1)
        x, y = (d * root * root * root).astype(np.float64)
        draws: Floats = x / (x + y)

    again = np.flatnonzero(~(accepted[0] & accepted[1]))
    draws[again] = rng.beta(a.take(again), b.take(again))
    return draws.reshape(a.shape)
