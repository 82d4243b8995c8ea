"""Many shuffles and resamples of the same rows, none of which is ever written out."""

import numpy as np

from regretlab.models.core.arrays import Integers


class Shuffles:
    """Shuffle s visits the places (start + k · stride) mod size, with a stride prime to the size.

    That is a fair order only over rows that have been truly shuffled once beforehand.
    """

    def __init__(self, sizes: Integers, rng: np.random.Generator) -> None:
        self.sizes = sizes
        self._starts, self._strides = rng.integers(sizes), rng.integers(sizes) + 1
        while (unfit := np.gcd(self._strides, sizes) > 1).any():
            self._strides[unfit] = rng.integers(sizes[unfit]) + 1

    def place(self, shuffles: Integers | slice, steps: Integers | int) -> Integers:
        places: Integers = (self._starts[shuffles] + steps * self._strides[shuffles]) % self.sizes[
            shuffles
        ]
        return places


def resampled(keys: Integers, places: Integers, sizes: Integers) -> Integers:
    """The row that a resample with replacement holds at each place, by the SplitMix64 hash."""
    mixed = (keys + places).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)]:
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    rows: Integers = (mixed >> np.uint64(11)).astype(np.intp) % sizes
    return rows
