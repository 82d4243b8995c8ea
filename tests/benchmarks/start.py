"""The time to the first painted window, against a bare PySide6 and pyqtgraph window.

xvfb-run -s "-screen 0 1600x900x24" uv run python tests/benchmarks/start.py
"""

import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

#: Ends the process once the event loop has finished a turn in which a plot was painted.
WATCH = """
import os, pyqtgraph
from PySide6.QtCore import QTimer
paint = pyqtgraph.GraphicsView.paintEvent
def watched(view, event):
    paint(view, event)
    QTimer.singleShot(0, lambda: os._exit(0))
pyqtgraph.GraphicsView.paintEvent = watched
"""
BARE = """
app = pyqtgraph.mkQApp()
plot = pyqtgraph.plot([1, 3, 2])
plot.resize(1440, 860)
app.exec()
"""
OURS = "from regretlab.cli.app import main; main()"


def seconds(code):
    with TemporaryDirectory() as home:
        env = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python keeps what it has compiled
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", WATCH + code], env=env, check=True)
        return time.perf_counter() - start


if __name__ == "__main__":
    pairs = [(seconds(BARE), seconds(OURS)) for _ in range(12)][1:]  # the first fills the caches
    bare, ours = (median(times) for times in zip(*pairs, strict=True))
    ratios = sorted(ours / bare for bare, ours in pairs)
    print(f"Bare {bare:.2f} s, Regret Lab {ours:.2f} s")
    print(f"{median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f}; limit 2.5)")
