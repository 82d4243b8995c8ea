"""Takes turns with an older version, so that both meet the same machine in the same mood.

git worktree add ../release dc30036 && uv sync --project ../release
xvfb-run -s "-screen 0 1600x900x24" uv run python tests/benchmarks/against_release.py \\
    ../release/.venv/bin/python [engine|play|start]
"""

import json
import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

ENGINE = """
import time
from regretlab.models import Scenario, run
MEANS = {{5: [0.7, 0.5, 0.45, 0.3, 0.2], 10: [0.1] + [0.05] * 3 + [0.02] * 3 + [0.01] * 3}}
table = dict(environment=dict(means=MEANS[{arms}]), policies=[dict(kind="ucb1")])
scenario = Scenario.from_dict(dict(table, rounds=5_000, runs={runs}))
def speed():
    start = time.process_time()
    run(scenario)
    return scenario.rounds * scenario.runs / (time.process_time() - start)
print([max(speed() for _ in range(3))])
"""
#: Runs the program as its command does, and calls `begin` once the first numbers have been painted.
WINDOW = """
import builtins, os, sys, time
def finish(*figures):
    print(list(figures), flush=True)
    os._exit(0)
def hook(name, *more, usual=builtins.__import__, **named):
    module = usual(name, *more, **named)
    if name.endswith(".launch"):  # Qt is loaded by now, at the moment that the program chose.
        builtins.__import__ = usual
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QApplication
        def look():
            window = next(w for w in QApplication.topLevelWidgets() if hasattr(w, "panes"))
            if not (window.controller.settled and window.windowHandle().isExposed()):
                return QTimer.singleShot(2, look)
            window.repaint()
            begin(window, QTimer)
        loop = QApplication.exec
        QApplication.exec = lambda _: (QTimer.singleShot(0, look), loop())[1]
    return module
builtins.__import__ = hook
from regretlab.cli.app import main
main()
"""
START = "def begin(window, _): finish(time.time() - float(os.environ['STARTED']))"
PLAY = """
def begin(window, QTimer):
    from PySide6.QtCore import QEvent, QObject
    controller, paints = window.controller, []
    class Watcher(QObject):
        def eventFilter(self, _, event):
            if event.type() == QEvent.Type.Paint:
                paints.append(time.perf_counter())
            return False
    def play():
        window.panes.panes[0].view.canvas.viewport().installEventFilter(Watcher(window))
        controller.set_speed(99)
        controller.play()
        controller.pace_changed.connect(lambda start=time.perf_counter(): report(start))
    def report(start):
        gaps = [b - a for a, b in zip([start, *paints], paints)]
        rounds = controller.scenario.rounds / (time.perf_counter() - start)
        finish(rounds, len(gaps) / sum(gaps), 1000 * max(gaps))
    window.showNormal()
    window.resize(1600, 900)
    QTimer.singleShot(1000, play)
"""


def figures(python, code):
    with TemporaryDirectory() as home:
        env = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # A user's Python keeps what it has compiled.
        env["STARTED"] = str(time.time())
        return json.loads(
            subprocess.check_output([python, "-c", code, "open", "five-arms"], env=env, cwd=home)
        )


def compare(code, *names, turns=9):
    pythons = os.path.abspath(sys.argv[1]), sys.executable  # noqa: PTH100, a link must stay one
    pairs = [[figures(python, code) for python in pythons] for _ in range(turns + 1)][1:]
    for place, name in enumerate(names):
        then, now = ([pair[side][place] for pair in pairs] for side in (0, 1))
        ratios = sorted(new / old for old, new in zip(then, now, strict=True))
        digits = 0 if median(now) > 10 else 2
        print(
            f"{name}: {median(now):,.{digits}f} ({min(now):,.{digits}f} to "
            f"{max(now):,.{digits}f}) against "
            f"{median(then):,.{digits}f}; "
            f"{median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )


if __name__ == "__main__":
    parts = sys.argv[2:] or ["engine", "play", "start"]
    if "engine" in parts:
        for arms, runs in [(5, 100), (5, 1_000), (10, 100), (10, 1_000)]:
            name = f"Decisions a second, {arms} arms and {runs} runs"
            compare(ENGINE.format(arms=arms, runs=runs), name, turns=5)
    if "play" in parts:
        compare(PLAY + WINDOW, "Rounds a second", "Frames a second", "Longest stall in ms")
    if "start" in parts:
        compare(START + WINDOW, "Seconds to the first numbers", turns=11)
