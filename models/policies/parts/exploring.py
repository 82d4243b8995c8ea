"""Exploring by the toss of a coin."""

import numpy as np

from regretlab.models.core.arrays import RunsByArms, pick
from regretlab.models.core.explanation import digits_to_part, figure
from regretlab.models.core.protocol import Decision


def with_exploration(
    greedy: Decision, scores: RunsByArms, epsilon: float, rng: np.random.Generator
) -> Decision:
    """With chance ε, a uniform arm takes the place of the one with the highest score."""
    runs, count = scores.shape
    dice = rng.random(2 * runs)
    coin, die = dice[:runs], dice[runs:]
    arms, probability = greedy.arms, greedy.probability
    if epsilon and probability is not None:
        arms = np.where(coin < epsilon, (die * count).astype(np.intp), arms)
        is_best = pick(scores, arms) == pick(scores, greedy.arms)
        probability = epsilon / count + (1 - epsilon) * probability * is_best
    return Decision(greedy.context, arms, probability, {**greedy.terms, "coin": coin})


def coin_story(coin: float, epsilon: float) -> str:
    digits = digits_to_part(coin, epsilon, 2 if epsilon == round(epsilon, 2) else 4)
    side = "below" if coin < epsilon else "not below"
    return f"the coin came up {figure(coin, digits)}, {side} {figure(epsilon, digits)}"
