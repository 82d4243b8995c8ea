"""How often the 95% intervals of an evaluation hold the truth, over many simulated logs.

uv run python tests/benchmarks/coverage.py
"""

import numpy as np

from regretlab.models import Scenario, run
from regretlab.models.evaluation.evaluation import evaluate
from regretlab.models.tables.log_rows import Log

LOGS, CHANCES = 200, np.array([0.2, 0.3, 0.5])
CASES = [
    ([0.6, 0.45, 0.2], 400, 30),
    ([0.5, 0.5, 0.5], 400, 30),
    ([0.06, 0.03, 0.02], 1_000, 60),
    ([0.6, 0.45, 0.2], 20_000, 30),
]

for means, rows, rounds in CASES:
    policies = [{"kind": "thompson"}]
    world = {"environment": {"means": means}, "policies": policies, "rounds": rounds}
    truth = run(Scenario.from_dict(world | {"runs": 100_000})).policies[0].reward.mean / rounds
    held = []
    for seed in range(LOGS):
        rng = np.random.default_rng(seed)
        arms = rng.choice(3, rows, p=CHANCES)
        rewards = (rng.random(rows) < np.array(means)[arms]) * 1.0
        found = evaluate(Log(("A", "B", "C"), arms, rewards, CHANCES[arms]), policies, rounds, seed)
        uniform = found.fixed[0]
        pairs = [(uniform.ips_interval, np.mean(means)), (uniform.snips_interval, np.mean(means))]
        pairs += [(learned.end.interval, truth) for learned in found.policies[0].methods.values()]
        held.append([low <= value <= high for (low, high), value in pairs])
    shares = zip(["IPS", "SNIPS", "queue", "replay"], np.mean(held, axis=0), strict=True)
    print(means, f"{rows:,} rows, {rounds} rounds:", ", ".join(f"{n} {s:.1%}" for n, s in shares))
