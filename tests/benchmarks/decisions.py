"""Decisions per second on one core, against River's `bandit` module in the same process.

uv run --group benchmark python tests/benchmarks/decisions.py
"""

import random
import time
from statistics import median

from river import bandit, proba

from regretlab.models import Scenario, run

MEANS = [0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02, 0.01, 0.01, 0.01]
ROUNDS, RUNS, RIVER_RUNS, REPEATS = 10_000, 1_000, 15, 9
RIVER = {
    "ucb1": lambda seed: bandit.UCB(delta=1, seed=seed),
    "thompson": lambda seed: bandit.ThompsonSampling(reward_obj=proba.Beta(seed=seed), seed=seed),
}
TARGETS = {"ucb1": 50, "thompson": 30}


def ours(kind):
    table = {"environment": {"means": MEANS}, "policies": [{"kind": kind}]}
    scenario = Scenario.from_dict(table | {"rounds": ROUNDS, "runs": RUNS})
    start = time.process_time()
    regret = run(scenario).policies[0].regret.mean
    return ROUNDS * RUNS / (time.process_time() - start), regret


def rivers(kind):
    arms, regret, luck = list(range(len(MEANS))), 0.0, random.Random(0)
    start = time.process_time()
    for seed in range(RIVER_RUNS):
        policy = RIVER[kind](seed)
        for _ in range(ROUNDS):
            arm = policy.pull(arms)
            policy.update(arm, luck.random() < MEANS[arm])
            regret += MEANS[0] - MEANS[arm]
    return ROUNDS * RIVER_RUNS / (time.process_time() - start), regret / RIVER_RUNS


if __name__ == "__main__":
    for kind, target in TARGETS.items():
        pairs = [(ours(kind), rivers(kind)) for _ in range(REPEATS)]
        ratios = sorted(mine[0] / theirs[0] for mine, theirs in pairs)
        print(
            f"{kind}: {median(mine[0] for mine, _ in pairs):,.0f}/s against River's "
            f"{median(theirs[0] for _, theirs in pairs):,.0f}/s: {median(ratios):.0f} times "
            f"({ratios[0]:.0f} to {ratios[-1]:.0f}; target {target}). "
            f"Regret {pairs[0][0][1]:.0f} against {pairs[0][1][1]:.0f}."
        )
