"""Time and memory when the rounds grow tenfold, without a window and as the window keeps them.

uv run python tests/benchmarks/scaling.py
"""

import time
import tracemalloc

from regretlab.models import load_scenario, run
from regretlab.models.live.session import Session
from regretlab.resources import FIRST_SCENARIO


def watch(scenario):
    session = Session(scenario)
    while session.play(50):
        pass


def measure(play, rounds, times=1):
    scenario = load_scenario(FIRST_SCENARIO, rounds=rounds, policies=[{"kind": "ucb1"}])
    start = time.process_time()
    for _ in range(times):
        play(scenario)
    seconds = (time.process_time() - start) / times
    tracemalloc.start()  # in a second pass, because tracing slows it
    play(scenario)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


if __name__ == "__main__":
    for name, play in [("run", run), ("live", watch)]:
        measure(play, 100)
        short, long = measure(play, 26_000, times=10), measure(play, 260_000)
        print(
            f"{name}: {short[0]:.1f} s to {long[0]:.1f} s ({long[0] / short[0]:.1f} times); peak "
            f"{short[1] / 1e6:.2f} MB to {long[1] / 1e6:.2f} MB ({long[1] / short[1]:.2f} times)"
        )
