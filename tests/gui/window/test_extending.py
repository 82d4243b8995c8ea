"""The worked examples of the architecture page, put together in a window."""

import re
import sys
from pathlib import Path
from types import ModuleType

from regretlab.gui.panes.catalogue import CATALOGUE, ViewEntry
from regretlab.models.environments import ENVIRONMENTS
from regretlab.models.policies import POLICIES

PAGE = Path(__file__).parents[3] / "docs" / "architecture.md"


def test_the_example_policy_world_and_view_work_in_the_window(start, scenario, monkeypatch):
    monkeypatch.setitem(sys.modules, "examples", examples := ModuleType("examples"))
    for code in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        exec(code, vars(examples))
    monkeypatch.setitem(POLICIES, "boltzmann", examples.BoltzmannSettings)
    monkeypatch.setitem(ENVIRONMENTS, "noisy", examples.NoisySettings)
    monkeypatch.setitem(CATALOGUE, "counts", ViewEntry("Counts", "", examples.CountsPlot, "New"))

    user = start(scenario("boltzmann", rounds=200, runs=10))
    user.seek(100)
    assert "whose chance was" in user.sentence
    user.choose(user.window.setup.world.kind, "Noisy arms")
    user.seek(200)
    assert user.cells(user.window.setup.world.table) == [["A", "1.5"], ["B", "0"], ["C", "-2"]]
    counts = user.show("counts")
    assert (counts.pulls.sum(), counts.pulls.argmax()) == (200, 0)
    assert user.painted(counts, 50, 0.5, counts.colour)
