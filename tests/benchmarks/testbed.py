"""The testbed against a bare NumPy loop, and a user's world against a user's policy.

uv run python tests/benchmarks/testbed.py
"""

from statistics import median
from timeit import timeit

import numpy as np

from regretlab.models import Scenario, SimplePolicy, SimpleWorld, load_scenario, run
from regretlab.resources import SCENARIOS


def bare(runs=2000, rounds=1000, arms=10):
    rng, rows = np.random.default_rng(0), np.arange(runs)
    means = rng.normal(size=(runs, arms))
    for epsilon in (0.1, 0.01, 0):
        estimates, pulls = np.zeros((2, runs, arms))
        for _ in range(rounds):
            explores = rng.random(runs) < epsilon
            pulled = (
                rows,
                np.where(explores, rng.integers(arms, size=runs), estimates.argmax(axis=1)),
            )
            pulls[pulled] += 1
            estimates[pulled] += (rng.normal(means[pulled]) - estimates[pulled]) / pulls[pulled]


class Coins(SimpleWorld):
    arms = 5

    def start(self):
        self.chances = [0.7, 0.5, 0.45, 0.3, 0.2]

    def means(self):
        return self.chances

    def rewards(self):
        return [self.random.random() < chance for chance in self.chances]


class Greedy(SimplePolicy):
    def start(self):
        self.pulls, self.totals = [1] * self.arms, [1] * self.arms

    def choose(self):
        means = [total / n for total, n in zip(self.totals, self.pulls, strict=True)]
        return means.index(max(means))

    def learn(self, arm, reward):
        self.pulls[arm] += 1
        self.totals[arm] += reward


def compare(what, ours, theirs, target):
    ratios = sorted(timeit(ours, number=1) / timeit(theirs, number=1) for _ in range(5))
    print(f"{what}: {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}), target {target}")


testbed = load_scenario(SCENARIOS / "testbed.toml", runs=2000)
compare("The testbed over a bare loop", lambda: run(testbed), bare, 3)
world = Scenario.from_dict({"environment": Coins, "policies": [{"kind": "greedy"}]})
policy = Scenario.from_dict({"policies": [Greedy]})
compare("A user's world over a user's policy", lambda: run(world), lambda: run(policy), 1)
