"""Races a folder of policy files against each other, and against the scenarios' own policies."""

import os
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from itertools import pairwise
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.models.classroom.marking import files_in
from regretlab.models.core.arrays import Floats, PerRun
from regretlab.models.core.child import Child, Ended
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.explanation import with_interval
from regretlab.models.core.processes import become_child, memory_of
from regretlab.models.engine.estimate import Estimate
from regretlab.models.experiments.running import run
from regretlab.models.plugins.loading import load_plugin
from regretlab.models.policies import POLICIES
from regretlab.models.policies.base import PolicySettings
from regretlab.models.scenarios.scenario import Scenario

USUAL_SECONDS = 60
USUAL_MEGABYTES = 1_000
WARNING = (
    "This runs every Python file in the folder with your rights. The limits on time and memory "
    "guard against accidents, not against malice."
)
#: The points of a race.
_POINTS = np.linspace(0, 1, 101)


@dataclass(frozen=True)
class Entry:
    label: str
    #: Within the folder, or None for a scenario's own policy.
    file: str | None
    #: Each run's regret, averaged over the scenarios, and the mean along the way.
    regrets: PerRun | None = None
    curve: Floats | None = None
    error: str | None = None
    #: Whether the runs show that it is worse than the entry above it.
    is_clearly_behind: bool = False

    @property
    def regret(self) -> Estimate | None:
        return None if self.regrets is None else Estimate.of(self.regrets)

    def to_dict(self) -> dict[str, Any]:
        regret = self.regret
        plain = regret and regret.to_dict() | {"interval": list(regret.interval)}
        named = {"label": self.label, "file": self.file, "regret": plain, "error": self.error}
        return named | {"clearly_behind": self.is_clearly_behind}


def _race(policy: PolicySettings, scenarios: Sequence[Scenario], entry: Entry) -> Entry:
    try:
        alone = (scenario.edited(policies=[policy]) for scenario in scenarios)
        results = [run(scenario).policies[0] for scenario in alone]
    except ScenarioError as error:
        return replace(entry, error=str(error).removeprefix("policies[0]: "))
    curves = [
        np.interp(
            _POINTS * r.curve.rounds[-1], np.append(0, r.curve.rounds), np.append(0, r.curve.regret)
        )
        for r in results
    ]
    return replace(
        entry, regrets=np.mean([r.regrets for r in results], axis=0), curve=np.mean(curves, axis=0)
    )


def _enter(
    pipe: Connection, entry: Entry, source: Path | PolicySettings, scenarios: Sequence[Scenario]
) -> None:
    """In a process of its own. It sends None as it starts, and then its entries."""
    become_child()
    pipe.send(None)
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        try:
            policies = (
                [POLICIES[k](kind=k) for k in load_plugin(source) if k in POLICIES]
                if isinstance(source, Path)
                else [source]
            )
        except ScenarioError as error:
            pipe.send([replace(entry, error=str(error))])
            return
        if not policies:
            pipe.send([replace(entry, error="It holds a world, and no policy.")])
            return
        labels = [
            f"{entry.label}: {p.title}" if len(policies) > 1 else entry.label for p in policies
        ]
        pairs = zip(policies, labels, strict=True)
        pipe.send(
            [_race(policy, scenarios, replace(entry, label=label)) for policy, label in pairs]
        )


class Tournament:
    """Call `work` now and then until it is `finished`. It never waits."""

    def __init__(
        self,
        folder: Path,
        scenarios: Sequence[Scenario],
        seconds: float = USUAL_SECONDS,
        megabytes: float = USUAL_MEGABYTES,
    ) -> None:
        """Raises `ScenarioError`. No file is run yet."""
        if any(scenario.last_round < scenario.rounds for scenario in scenarios):
            raise ScenarioError(
                "A game that is not finished cannot be raced. Choose another scenario."
            )
        files = {
            path.relative_to(folder).as_posix(): path
            for path in files_in(folder)
            if path.suffix.lower() == ".py"
        }
        if not files:
            raise ScenarioError(f"{folder} holds no Python file. Name the folder of policy files.")
        runs = min(scenario.runs for scenario in scenarios)
        self.scenarios = [
            scenario.edited(runs=runs, policies=[{"kind": "uniform"}]) for scenario in scenarios
        ]
        own = {
            p.label: p
            for scenario in scenarios
            for p in scenario.policies
            if p.recorded_rounds is None
        }
        taken = Counter([*own, *(path.stem for path in files.values())])
        self._waiting: list[tuple[Entry, Path | PolicySettings]] = [
            (Entry(path.stem if taken[path.stem] == 1 else name, name), path)
            for name, path in files.items()
        ]
        self._waiting += [(Entry(label, None), policy) for label, policy in own.items()]
        self._seconds, self._megabytes, self._total = seconds, megabytes, len(self._waiting)
        #: Each with its entry, and the time at which it began.
        self._running: dict[Child, tuple[Entry, float]] = {}
        self._entries: list[Entry] = []

    @property
    def finished(self) -> bool:
        return not (self._waiting or self._running)

    @property
    def share(self) -> float:
        return 1 - (len(self._waiting) + len(self._running)) / self._total

    @property
    def playing(self) -> list[str]:
        return [entry.label for entry, _ in self._running.values()]

    def work(self) -> None:
        for child in list(self._running):
            if entries := self._outcome(child):
                self._entries += entries
                child.close()
                del self._running[child]
        if self._waiting and len(self._running) < min(os.cpu_count() or 1, 8):
            entry, source = self._waiting.pop(0)
            self._running[Child(_enter, entry, source, self.scenarios, wake=lambda: None)] = (
                entry,
                np.inf,
            )

    def cancel(self) -> None:
        for child in self._running:
            child.close()
        self._waiting, self._running = [], {}

    def ranking(self) -> list[Entry]:
        """The best first, and those that failed last. All met the same luck, so runs are paired."""
        ranked = sorted(
            self._entries, key=lambda e: (e.regret.mean if e.regret else np.inf, e.label)
        )
        for place, (above, entry) in enumerate(pairwise(ranked), 1):
            if entry.regrets is not None and above.regrets is not None:
                gap = Estimate.of(entry.regrets - above.regrets)
                ranked[place] = replace(
                    entry, is_clearly_behind=gap.stderr is not None and gap.interval[0] > 0
                )
        return ranked

    def _outcome(self, child: Child) -> list[Entry]:
        entry, began = self._running[child]
        for message, _ in child.receive():
            if message is None:  # The time that Python takes to start is not the student's.
                self._running[child] = entry, time.monotonic()
            elif isinstance(message, Ended):
                status = child.process.exitcode or 0
                cause = f"exited, with status {status}" if 0 <= status < 256 else "crashed Python"
                return [replace(entry, error=f"It {cause}.")]
            else:
                return list(message)
        if entry.file and time.monotonic() > began + self._seconds:
            return [
                replace(
                    entry,
                    error=(
                        f"It ran out of time, after {self._seconds:g} seconds. It may loop for"
                        " ever."
                    ),
                )
            ]
        if entry.file and memory_of(child.process) > self._megabytes * 1e6:
            return [replace(entry, error=f"It took more than {self._megabytes:,g} MB of memory.")]
        return []


def rows_of(ranking: list[Entry]) -> list[list[str]]:
    """Its place, its label, its regret with the 95% interval, and a remark."""
    rows = []
    for place, entry in enumerate(ranking, 1):
        if regret := entry.regret:
            unclear = place > 1 and not entry.is_clearly_behind
            remark = f"Not clearly behind {ranking[place - 2].label}" if unclear else ""
            rows.append(
                [str(place), entry.label, with_interval(regret.mean, regret.interval, 1), remark]
            )
        else:
            rows.append(["–", entry.label, "", entry.error or ""])
    return rows
