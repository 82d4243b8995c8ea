"""The simulation, with no Qt and no printing. The public API is exactly `__all__`."""

from regretlab.models.errors import ScenarioError
from regretlab.models.results import Result, run
from regretlab.models.scenario import Scenario
from regretlab.models.scenario_file import load_scenario, save_scenario

__all__ = ["Result", "Scenario", "ScenarioError", "load_scenario", "run", "save_scenario"]
