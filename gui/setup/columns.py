"""The columns that the table of arms has for each kind of world."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from regretlab.gui.setup.typed import read_number, read_numbers, write_number
from regretlab.models.environments.drift import DriftSettings
from regretlab.models.environments.panel import PanelSettings
from regretlab.models.environments.stochastic import SteadySettings
from regretlab.models.errors import ScenarioError
from regretlab.models.experts import EXPERTS, ChangingExpert, Expert, FixedExpert, SequenceExpert
from regretlab.models.live import edits
from regretlab.models.scenario import Scenario


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[int], str]
    #: From the scenario, the arm and what was typed, to the edited scenario.
    edit: Callable[[Scenario, int, str], Scenario]
    choices: tuple[str, ...] = ()
    numeric: bool = True


def columns_of(scenario: Scenario, round: int) -> list[Column]:
    """For the world that is in force after `round`, where edits also take effect."""
    placed = scenario.era_after(round).world
    world = placed.settings
    noun = scenario.environment.noun.capitalize()
    columns = [Column(noun, scenario.names.__getitem__, edits.rename_arm, numeric=False)]
    if isinstance(world, DriftSettings):
        now = world.means_after(round - placed.since, scenario.rounds - placed.since)
        columns += [_means("Mean now", now, round), _final_means(world, now, round)]
    elif isinstance(world, SteadySettings) and world.means:
        columns.append(_means("Mean", world.means, round))
    elif isinstance(world, PanelSettings):
        columns += _experts(world, round)
    return columns


def _replaced(entries: tuple[Any, ...], arm: int, entry: Any) -> list[Any]:
    return [*entries[:arm], entry, *entries[arm + 1 :]]


def _means(title: str, means: tuple[float, ...], round: int) -> Column:
    def edit(scenario: Scenario, arm: int, text: str) -> Scenario:
        return edits.set_means(scenario, round, _replaced(means, arm, read_number(text)))

    return Column(title, lambda arm: f"{means[arm]:.6g}", edit)


def _final_means(world: DriftSettings, now: tuple[float, ...], round: int) -> Column:

    def edit(scenario: Scenario, arm: int, text: str) -> Scenario:
        final = _replaced(world.final_means, arm, read_number(text))
        return edits.set_world(scenario, round, world.edited(means=now, final_means=final))

    return Column("Final mean", lambda arm: f"{world.final_means[arm]:.6g}", edit)


def _experts(world: PanelSettings, round: int) -> list[Column]:
    def put(scenario: Scenario, arm: int, expert: dict[str, Any]) -> Scenario:
        experts = _replaced(world.experts, arm, expert)
        return edits.set_world(scenario, round, world.edited(experts=experts))

    return [
        Column(
            "Kind",
            lambda arm: world.experts[arm].kind,
            lambda scenario, arm, kind: put(scenario, arm, {"kind": kind}),
            choices=tuple(EXPERTS),
            numeric=False,
        ),
        Column(
            "Accuracy",
            lambda arm: _accuracy(world.experts[arm]),
            lambda scenario, arm, text: put(scenario, arm, _expert(world.experts[arm], text)),
        ),
    ]


def _accuracy(expert: Expert) -> str:
    if isinstance(expert, ChangingExpert):
        return f"{expert.start:g} → {expert.end:g}"
    if isinstance(expert, SequenceExpert):
        return " ".join(map(write_number, expert.pattern))
    assert isinstance(expert, FixedExpert)
    return f"{expert.accuracy:g}"


def _expert(old: Expert, text: str) -> dict[str, Any]:
    """One number makes a fixed expert and two a changing one, unless it follows a sequence."""
    numbers = read_numbers(text)
    if isinstance(old, SequenceExpert):
        return {"kind": "sequence", "pattern": numbers}
    if len(numbers) == 1:
        return {"kind": "fixed", "accuracy": numbers[0]}
    if len(numbers) > 2:
        raise ScenarioError("Type one accuracy, or a first and a last, such as 0.3 to 0.9.")
    start, end = numbers
    fades = isinstance(start, float) and isinstance(end, float) and end < start
    return {"kind": "fading" if fades else "improving", "start": start, "end": end}
