"""A first try of a user's file, which the window makes in a process that it can stop."""

from pathlib import Path

from regretlab.models.core.progress import Progress, unheard
from regretlab.models.engine.simulation import Match
from regretlab.models.plugins.loading import load_plugin
from regretlab.models.policies import POLICIES
from regretlab.models.scenarios.scenario import Scenario


def try_plugin(path: Path, scenario: Scenario, progress: Progress = unheard) -> None:
    """Run the file, and try the first round of all that it defines. Raises `ScenarioError`."""
    for kind in load_plugin(path):
        if kind not in POLICIES:
            alone = Scenario.from_dict(
                {"environment": {"kind": kind}, "policies": [{"kind": "uniform"}]}
            )
            Match(alone, alone.policies[0]).step(alone.eras[0])
        elif not (policy := POLICIES[kind](kind=kind)).objection(scenario.task, scenario.eras):
            Match(scenario, policy).preview(scenario.eras[0])
