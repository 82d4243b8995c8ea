"""A scenario over a grid of values of one or two settings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.limits import MAX_CASES, MAX_SWEEP_RUNS
from regretlab.models.core.version import VERSION
from regretlab.models.engine.results import RESULT_FORMAT, Result
from regretlab.models.experiments.varying import varied
from regretlab.models.experiments.work import Work
from regretlab.models.scenarios.scenario import Scenario


@dataclass(frozen=True)
class Case:
    #: By the path of each setting that is varied.
    values: Mapping[str, Any]
    scenario: Scenario
    #: None if the sweep ended before this case did.
    result: Result | None


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    vary: Mapping[str, tuple[Any, ...]]
    #: The last setting changes fastest.
    cases: tuple[Case, ...]

    @property
    def regret(self) -> Floats:
        """Mean regret, with an axis for each setting and then one for the policies."""
        unknown = [np.nan] * len(self.scenario.policies)
        rows = [
            [p.regret.mean for p in c.result.policies] if c.result else unknown for c in self.cases
        ]
        return np.array(rows).reshape(*map(len, self.vary.values()), -1)

    @property
    def subject(self) -> int:
        """The place of the first policy whose setting is varied, or else 0."""
        return next((int(p.split(".")[1]) for p in self.vary if p.startswith("policies.")), 0)

    def records(self) -> list[dict[str, Any]]:
        """As `Result.records`, with a column for each setting that is varied."""
        return self._rows(Result.records)

    def curve_records(self) -> list[dict[str, Any]]:
        return self._rows(Result.curve_records)

    def to_dict(self) -> dict[str, Any]:
        """What `regretlab sweep --json` prints."""
        return {
            "format": RESULT_FORMAT,
            "version": VERSION,
            "scenario": self.scenario.to_dict(),
            "vary": {path: list(values) for path, values in self.vary.items()},
            "cases": [
                {"values": dict(case.values)}
                | {"policies": case.result and [p.to_dict() for p in case.result.policies]}
                for case in self.cases
            ],
        }

    def _rows(self, of: Callable[[Result], list[dict[str, Any]]]) -> list[dict[str, Any]]:
        return [{**c.values, **row} for c in self.cases if c.result for row in of(c.result)]


class Plan:
    """Every case is checked before any is played. With nothing to vary there is one."""

    def __init__(self, scenario: Scenario, vary: Mapping[str, Iterable[Any]]) -> None:
        self._scenario = scenario
        self._vary = {path: _plain(path, values) for path, values in vary.items()}
        cases = prod(map(len, self._vary.values()))
        if len(vary) > 2 or cases > MAX_CASES:
            raise ScenarioError(
                f"A sweep varies up to 2 settings, in up to {MAX_CASES} cases. Use fewer."
            )
        self._values = [dict(zip(vary, mix, strict=True)) for mix in product(*self._vary.values())]
        scenarios = [self._case(values) for values in self._values]
        if sum(s.runs * len(s.policies) for s in scenarios) > MAX_SWEEP_RUNS:
            raise ScenarioError(
                f"Runs × policies × cases is past the limit of {MAX_SWEEP_RUNS:,}. Use fewer."
            )
        self.work = Work(scenarios)

    def so_far(self) -> Sweep:
        cases = (
            Case(values, self.work.scenarios[index], self.work.result(index))
            for index, values in enumerate(self._values)
        )
        return Sweep(self._scenario, self._vary, tuple(cases))

    def _case(self, values: dict[str, Any]) -> Scenario:
        try:
            return varied(self._scenario, values) if values else self._scenario
        except ScenarioError as error:
            raise ScenarioError(f"With {describe(values)}: {error}") from None


def describe(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{path} = {value}" for path, value in values.items())


def _plain(path: str, values: Iterable[Any]) -> tuple[Any, ...]:
    found = tuple(value.item() if isinstance(value, np.generic) else value for value in values)
    if not found or isinstance(values, str):
        raise ScenarioError(f"{path} has no values. List some, such as 0.01, 0.1.")
    return found
