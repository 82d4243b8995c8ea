"""What can be told from a scenario without playing it."""

from regretlab.models.charts.colours import assign_colours
from regretlab.models.environments.base import EnvironmentSettings
from regretlab.models.scenarios.scenario import Scenario
from regretlab.models.tables.blendable import Blendable
from regretlab.models.tables.experts_table import ExpertsTable


def row_name(scenario: Scenario, round: int) -> str:
    """Its date if that names it alone, and otherwise its number."""
    dates = scenario.environment.dates
    is_dated = 0 < round <= len(dates) and dates.count(dates[round - 1]) == 1
    return dates[round - 1] if is_dated else f"round {round:,}"


def colours_of(scenario: Scenario) -> list[int]:
    """Each policy's place in the palette."""
    held = [(scenario.colours or {}).get(policy.label) for policy in scenario.policies]
    return assign_colours([policy.kind for policy in scenario.policies], held)


def _sole_world(scenario: Scenario) -> EnvironmentSettings | None:
    first, *later = (era.world for era in scenario.eras)
    return first.settings if all(world.plays_like(first) for world in later) else None


def sole_table(scenario: Scenario) -> ExpertsTable | None:
    return world.experts_table if (world := _sole_world(scenario)) else None


def sole_blendable(scenario: Scenario) -> Blendable | None:
    return world.blendable if (world := _sole_world(scenario)) else None
