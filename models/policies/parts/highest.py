"""Pulling the arm with the highest score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import RunsByArms
from regretlab.models.core.choosing import highest
from regretlab.models.core.protocol import Context, Decision


def pull_highest(
    scores: RunsByArms, context: Context, rng: np.random.Generator, /, **terms: NDArray[Any]
) -> Decision:
    """Ties break at random. `terms` are the numbers that the policy's `explain` will want."""
    arms, probability = highest(scores, rng)
    return Decision(context, arms, probability, terms)
