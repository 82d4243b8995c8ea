"""Turns the columns that a world declares into edits of the scenario."""

from regretlab.models.core.typed import read_number
from regretlab.models.environments.columns import WorldColumn, replaced
from regretlab.models.live import edits
from regretlab.models.scenarios.scenario import Scenario


def columns_of(scenario: Scenario, round: int) -> list[WorldColumn]:
    """The table of the world that is in force after `round`."""
    placed, noun = scenario.era_after(round).world, scenario.environment.noun
    names = WorldColumn(noun.capitalize(), scenario.names, holds="names", numeric=False)
    return placed.settings.panel_columns(
        names, round - placed.since, scenario.rounds - placed.since
    )


def is_editable(column: WorldColumn) -> bool:
    return column.holds != "other" or column.edit is not None


def with_cell(scenario: Scenario, round: int, column: WorldColumn, row: int, text: str) -> Scenario:
    """The scenario once `text` has been typed into a cell."""
    if column.holds == "names":
        return edits.rename_arm(scenario, row, text)
    if column.holds == "means":
        means = scenario.era_after(round).world.means_after(round, scenario.rounds)
        return edits.set_means(scenario, round, replaced(means or (), row, read_number(text)))
    assert column.edit
    return edits.set_world(scenario, round, column.edit(row, text))
