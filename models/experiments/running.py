"""Playing a scenario, or a sweep of one, to the end."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any

from regretlab.models.core.errors import ScenarioError
from regretlab.models.engine.results import Result
from regretlab.models.experiments.pool import Pool
from regretlab.models.experiments.sweeps import Plan, Sweep
from regretlab.models.experiments.work import Work
from regretlab.models.scenarios.scenario import Scenario


def run(
    scenario: Scenario,
    *,
    progress: Callable[[float], object] | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
) -> Result:
    """Play every run to the end: here, on `jobs` processes, or on any `executor`.

    The numbers are the same whichever it is. `progress` is told the share that is done.
    """
    work = Work([_checked(scenario)])
    finish(work, progress, jobs, executor)
    result = work.result(0)
    assert result
    return result


def sweep(
    scenario: Scenario,
    vary: Mapping[str, Iterable[Any]],
    *,
    progress: Callable[[float], object] | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
) -> Sweep:
    """Like `run`, for every mix of the values of one or two settings, such as "policies.0.eta"."""
    plan = Plan(_checked(scenario), vary)
    finish(plan.work, progress, jobs, executor)
    return plan.so_far()


def _checked(scenario: Scenario) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise ScenarioError("This needs a Scenario. Make one with from_dict or load_scenario.")
    return scenario


def finish(
    work: Work, progress: Callable[[float], object] | None, jobs: int, executor: Executor | None
) -> None:
    tell = progress or (lambda share: None)
    if jobs < 1:
        raise ScenarioError(f"jobs: {jobs} is too low. Use at least 1.")
    if executor is None and min(jobs, len(work.pieces)) == 1:
        work.play_here(tell)
        return
    with ExitStack() as ending:
        if executor is None:
            executor = Pool(min(jobs, len(work.pieces)))
            ending.callback(executor.stop)
        else:
            ending.callback(work.withdraw)
        work.hand_to(executor)
        while not work.finished:
            work.collect(wait=0.1)
            tell(work.share)
