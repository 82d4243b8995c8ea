"""The rows and columns that the table has for each kind of world."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from regretlab.gui.setup.typed import read_number, read_numbers, write_number
from regretlab.models.core.errors import ScenarioError
from regretlab.models.environments.drift import DriftSettings
from regretlab.models.environments.experts import (
    EXPERTS,
    ChangingExpert,
    Expert,
    FixedExpert,
    SequenceExpert,
)
from regretlab.models.environments.factors import FactoredSettings
from regretlab.models.environments.from_file import TableSettings
from regretlab.models.environments.panel import PanelSettings
from regretlab.models.environments.spam import MESSAGES, SpamSettings
from regretlab.models.environments.stochastic import SteadySettings
from regretlab.models.live import edits
from regretlab.models.scenarios.scenario import Scenario


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[int], str]
    #: From the scenario, the row and what was typed, to the edited scenario.
    edit: Callable[[Scenario, int, str], Scenario] | None = None
    choices: tuple[str, ...] = ()
    numeric: bool = True


def table_of(scenario: Scenario, round: int) -> tuple[int, list[Column]]:
    """The number of rows, and the columns, for the world that is in force after `round`."""
    placed = scenario.era_after(round).world
    world = placed.settings
    if isinstance(world, SpamSettings):
        return len(MESSAGES), _messages(world, round)
    if isinstance(world, FactoredSettings):
        return sum(len(factor.levels) for factor in world.factors), _effects(world, round)
    if world.structure.episode or world.structure.features:
        return 0, []
    noun = scenario.environment.noun.capitalize()
    columns = [Column(noun, scenario.names.__getitem__, edits.rename_arm, numeric=False)]
    if isinstance(world, DriftSettings):
        now = world.means_after(round - placed.since, scenario.rounds - placed.since)
        title = "Mean now" if round > placed.since else "First mean"
        columns += [_means(title, now, round), _final_means(world, now, round)]
    elif isinstance(world, SteadySettings) and world.means:
        columns.append(_means("Mean", world.means, round))
    elif isinstance(world, PanelSettings):
        columns += _experts(world, round)
    elif isinstance(world, TableSettings):
        means = world.table.scale.value(world.table.rewards.mean(axis=0))
        columns.append(
            Column(f"Mean {world.table.unit.split()[-1]}", lambda arm: f"{means[arm]:.5g}")
        )
    return len(scenario.names), columns


def _replaced(entries: Sequence[Any], arm: int, entry: Any) -> list[Any]:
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


def _messages(world: SpamSettings, round: int) -> list[Column]:
    table = world.table

    def column(label: int, title: str) -> Column:
        def edit(scenario: Scenario, row: int, text: str) -> Scenario:
            rows = _replaced(table, row, _replaced(table[row], label, read_number(text)))
            return edits.set_world(scenario, round, world.edited(table=rows))

        return Column(title, lambda row: f"{table[row][label]:.6g}", edit)

    words = Column("Message", world.describe, numeric=False)
    return [words, column(0, "Not spam"), column(1, "Spam")]


def _effects(world: FactoredSettings, round: int) -> list[Column]:
    rows = [
        (f, level) for f, factor in enumerate(world.factors) for level in range(len(factor.levels))
    ]

    def column(visitor: int, title: str) -> Column:
        def text(row: int) -> str:
            place, level = rows[row]
            return f"{world.factors[place].effects[visitor][level]:.6g}"

        def edit(scenario: Scenario, row: int, text: str) -> Scenario:
            place, level = rows[row]
            factor = world.factors[place]
            mine = _replaced(factor.effects[visitor], level, read_number(text))
            factor = factor.edited(effects=_replaced(factor.effects, visitor, mine))
            factors = _replaced(world.factors, place, factor)
            return edits.set_world(scenario, round, world.edited(factors=factors))

        return Column(title, text, edit)

    names = [f"{factor.name}: {level}" for factor in world.factors for level in factor.levels]
    effects = [column(*visitor) for visitor in enumerate(world.audience or ["Effect"])]
    return [Column("Level", names.__getitem__, numeric=False), *effects]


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
