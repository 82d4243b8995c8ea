"""How often a log's verdict names a winner, beside Welch's test, over many simulated logs.

uv run python tests/benchmarks/winners.py
"""

import numpy as np
from scipy.stats import ttest_ind

from regretlab.models.evaluation.evaluation import evaluate
from regretlab.models.tables.log import Log

LOGS = 1_000


def clicks(*chances):
    return lambda rng, arms: (rng.random(len(arms)) < np.array(chances)[arms]) * 1.0


def orders(spread, lift=0.0):
    """One visitor in twenty buys, for a log-normal amount. Arm 1 sells `lift` more often."""

    def draw(rng, arms):
        bought = rng.random(len(arms)) < 0.05 * (1 + lift * arms)
        return bought * rng.lognormal(0, spread, len(arms))

    return draw


def at_random(rewards, rows, *shares):
    def play(rng):
        arms = rng.choice(len(shares), rows, p=shares)
        return arms, rewards(rng, arms)

    return play


def by_thompson(rng, rows=1_000):
    """Two equal arms, given out by a policy that learns."""
    counts, arms, rewards = np.ones((2, 2)), [], (rng.random(rows) < 0.3).astype(int)
    for reward in rewards:
        arms.append(rng.beta(counts[1], counts[0]).argmax())
        counts[reward, arms[-1]] += 1
    return np.array(arms), rewards * 1.0


CASES = {
    "Equal: clicks at 5%": at_random(clicks(0.05, 0.05), 4_000, 0.5, 0.5),
    "Equal: clicks at 5%, ten arms": at_random(clicks(*[0.05] * 10), 4_000, *[0.1] * 10),
    "Equal: clicks at 30%, logged by Thompson": by_thompson,
    "Equal: orders, a few huge": at_random(orders(2), 4_000, 0.5, 0.5),
    "Equal: the same, split 10 to 90": at_random(orders(2), 4_000, 0.1, 0.9),
    "Unequal: clicks at 5% and 7%": at_random(clicks(0.05, 0.07), 4_000, 0.5, 0.5),
    "Unequal: orders, 50% more often": at_random(orders(1, lift=0.5), 4_000, 0.5, 0.5),
}

for name, play in CASES.items():
    ours = welch = 0
    for seed in range(LOGS):
        arms, rewards = play(np.random.default_rng(seed))
        names = tuple(map(str, range(arms.max() + 1)))
        ours += evaluate(Log(names, arms, rewards / rewards.max()), []).winner is not None
        *_, second, first = sorted((rewards[arms == a] for a in range(len(names))), key=np.mean)
        welch += ttest_ind(first, second, equal_var=False).pvalue < 0.05
    print(f"{name}: {ours / LOGS:.1%}; Welch's test of the best two, {welch / LOGS:.1%}")
