"""The best that can be done in a known world with states."""

import numpy as np

from regretlab.models.core.arrays import Floats


def plan(rewards: Floats, moves: Floats, steps: int) -> Floats:
    """Q for each step of an episode, by backward induction: shape [runs, steps, states, arms].

    `rewards` has shape [runs, states, arms] and `moves` [runs, states, arms, states].
    """
    runs, states, arms = rewards.shape
    q, later = np.empty((runs, steps, states, arms)), np.zeros((runs, states, 1))
    flat_moves = moves.reshape(runs, states * arms, states)
    for step in reversed(range(steps)):
        q[:, step] = rewards + (flat_moves @ later).reshape(rewards.shape)
        later = q[:, step].max(axis=2, keepdims=True)
    return q
