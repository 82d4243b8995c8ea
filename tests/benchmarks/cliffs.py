"""Each limit in turn: how long an action takes, and the window's longest stall meanwhile.

xvfb-run -s "-screen 0 1600x900x24" uv run python tests/benchmarks/cliffs.py [TRIAL ...]
"""

import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from regretlab.gui.start.launch import keep_preferences_in, open_window, start_qt
from regretlab.models import Scenario, load_plugin, load_scenario, save_scenario
from regretlab.models.live import edits
from regretlab.models.live.links import ProcessLink
from regretlab.resources import FIRST_SCENARIO

SLOW = """import time
from regretlab.models import SimplePolicy
class Slow(SimplePolicy):
    def choose(self):
        time.sleep(0.002)
        return 0
"""
FIVE = [{"kind": k} for k in ("epsilon-first", "epsilon-greedy", "ucb1", "thompson", "exp3")]


def trials(folder):
    """Each is a scenario, and the round to go to."""
    (folder / "slow.py").write_text(SLOW, "utf-8")
    cells = np.random.default_rng(0).random((100_000, 20))
    header = ",".join(f"E{column}" for column in range(20))
    np.savetxt(folder / "table.csv", cells, "%.3f", ",", header=header, comments="")
    changes = [{"after": 2 * n, "means": [n % 7 / 7, 0.5, 0.4, 0.3, 0.2]} for n in range(1, 2_001)]
    many = [{**FIVE[n % 5], "label": f"Policy {n}"} for n in range(24)]
    table = {"kind": "table", "path": str(folder / "table.csv")}
    return {
        "arms": ({"environment": {"arms": 1_000}}, 450),
        "runs": ({"runs": 1_000}, 2_950),
        "both": ({"environment": {"arms": 1_000}, "runs": 1_000}, 45),
        "rounds": ({"rounds": 10_000_000, "policies": FIVE[2:3]}, 199_950),
        "policies": ({"policies": many}, 2_950),
        "changes": ({"changes": changes}, 4_050),
        "delay": ({"feedback": {"delay": 4_000, "random": True}}, 4_050),
        "table": ({"environment": table, "rounds": 100_000, "policies": [{"kind": "eg"}]}, 49_950),
        "slow": ({"policies": [*FIVE, {"kind": load_plugin(folder / "slow.py")[0]}]}, 28),
    }


def timed(window, action):
    """Seconds until the frame is painted, and the longest that the window could not answer."""
    ticks, timer = [time.perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    while not window.controller.settled or window.controller.playing:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    ticks.append(time.perf_counter())
    return f"{ticks[-1] - ticks[0]:5.2f} s {max(b - a for a, b in pairwise(ticks)) * 1000:4.0f} ms"


def try_out(window, path, round):
    controller, editor = window.controller, window.editor

    def play():
        controller.play()
        QTimer.singleShot(1_000, controller.pause)

    return [
        timed(window, action)
        for action in (
            lambda: window.document.open(path),
            lambda: controller.seek(round),
            lambda: controller.step(-1),
            lambda: controller.seek(round * 2 // 3),
            lambda: editor.apply("edit", lambda s: edits.swap_in_adversary(s, editor.round)),
            editor.history.undo,
            play,
        )
    ]


if __name__ == "__main__":
    start_qt()
    with TemporaryDirectory() as name:
        keep_preferences_in(home := Path(name))
        main, _ = open_window(load_scenario(FIRST_SCENARIO), None, home, False, ProcessLink())
        timed(main, lambda: None)
        heads = ("open", "first seek", "step back", "seek back", "edit", "undo", "play for 1 s")
        print(" " * 8, *(f"{head:>15}" for head in heads), sep=" | ")
        for title, (keys, round) in trials(home).items():
            if title in sys.argv[1:] or not sys.argv[1:]:
                usual = {"policies": FIVE, "rounds": 5_000, "runs": 100}
                save_scenario(Scenario.from_dict(usual | keys), path := home / f"{title}.toml")
                print(f"{title:8}", *try_out(main, path, round), sep=" | ", flush=True)
        main.close()
