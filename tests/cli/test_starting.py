"""Starting where something is amiss. Each needs a process of its own."""

import os
import subprocess
import sys

import pytest

from regretlab.cli import app
from regretlab.resources import FIRST_SCENARIO

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")


def regretlab(*words, first="", without=()):
    code = f"{first}\nfrom regretlab.cli.app import main; main()"
    env = {name: value for name, value in os.environ.items() if name not in without}
    command = [sys.executable, "-c", code, *words]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=120)


@on_linux
def test_a_missing_display_names_the_remedy():
    ended = regretlab(without=("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"))
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "ssh -X" in ended.stderr


@on_linux
def test_a_missing_library_names_the_package():
    lacking = """
import sys
class Finder:
    def find_spec(name, *rest):
        if name == "PySide6.QtGui":
            raise ImportError("libEGL.so.1: cannot open shared object file: No such file")
sys.meta_path.insert(0, Finder)"""
    ended = regretlab(first=lacking)
    assert ended.returncode == 1
    assert ended.stderr.startswith("Regret Lab needs the system library libEGL.so.1")
    assert "apt install libegl1" in ended.stderr


@pytest.mark.parametrize(
    ("damage", "step"),
    [
        ("gui.state.commands as c; c.Commands._swap = lambda self: None", "Adversary"),
        ("gui.plots.all_runs.pulls as p; p.PullsPlot.draw = lambda *_: 1 / 0", "Window"),
    ],
)
def test_the_self_check_fails_when_a_feature_is_broken(damage, step):
    ended = regretlab("self-check", first=f"import regretlab.{damage}")
    assert (ended.returncode, f"FAILS {step}" in ended.stdout) == (1, True)


def test_a_file_without_a_command_is_handed_to_the_window(monkeypatch):
    opened = []
    monkeypatch.setattr(app, "_launch", lambda path, data: opened.append(data))
    monkeypatch.setattr(sys, "argv", ["regretlab", str(FIRST_SCENARIO)])
    with pytest.raises(SystemExit):
        app.main()
    assert opened == [FIRST_SCENARIO]
