"""The time that `regretlab mark` takes over 300 hand-ins of ten exercises, of all three kinds.

uv run python tests/benchmarks/marking.py
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from regretlab.models.classroom.homework import Assignment, HandIn

NAMES = "count-regret eg-chance ucb-index posterior-mean be-leader be-ucb be-epsilon-greedy"
NAMES += " tune-eta tune-epsilon fool-greedy"

if __name__ == "__main__":
    assignment = Assignment(exercises=NAMES.split())
    answers = [["0.5"]] * 4 + [["A", "B", "C"]] * 3 + [["0.2"]] * 3
    with TemporaryDirectory() as name:
        assignment.save(file := Path(name, "set.toml"))
        for number in range(300):
            hand_in = HandIn(
                assignment=assignment.fingerprint, student=f"s{number}", answers=answers
            )
            hand_in.save(Path(name, f"{number}.toml"))
        start, code = time.perf_counter(), "from regretlab.cli.app import main; main()"
        subprocess.run(
            [sys.executable, "-c", code, "mark", file, name], check=True, capture_output=True
        )
        print(f"{time.perf_counter() - start:.0f} s (limit 60)")
