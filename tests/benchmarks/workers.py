"""Two workers against one, a worker's memory, and the time to cancel. For Linux and macOS.

uv run python tests/benchmarks/workers.py
"""

import resource
import sys
import time
from statistics import median

from regretlab.models import Scenario, run
from regretlab.models.experiments.pool import Pool
from regretlab.models.experiments.work import Work

JOB_SECONDS = 20


def seconds(scenario, jobs):
    start = time.perf_counter()
    run(scenario, jobs=jobs)
    return time.perf_counter() - start


if __name__ == "__main__":
    big = Scenario.from_dict({"runs": 10_000, "rounds": 10_000, "policies": [{"kind": "ucb1"}]})
    job = big.edited(rounds=round(big.rounds * JOB_SECONDS / seconds(big, 1)))
    ratios = []
    for _ in range(5):
        one, two = seconds(job, 1), seconds(job, 2)
        ratios.append(one / two)
        print(f"One: {one:.1f} s. Two: {two:.1f} s. {one / two:.2f} times", flush=True)
    print(f"Median: {median(ratios):.2f} times (target 1.7)")
    seconds(big, 2)
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(
        f"Largest process: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB (limit 300)"
    )
    pool = Pool(2)
    Work([job]).hand_to(pool)
    time.sleep(4)
    start = time.perf_counter()
    pool.stop()
    print(f"Cancel: {time.perf_counter() - start:.3f} s (limit 1)")
