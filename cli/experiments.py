"""The commands that play a scenario without a window."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli.arguments import (
    AsJson,
    Plugins,
    Rounds,
    Runs,
    ScenarioFile,
    Seed,
    check_outputs,
    files_of,
    output,
    scenario_from,
)
from regretlab.cli.report import print_json, print_sweep, print_table, progress_bar
from regretlab.models import Result, ScenarioError, Sweep, run
from regretlab.models.experiments.running import finish
from regretlab.models.experiments.sweeps import Plan
from regretlab.models.experiments.tidy import write_tidy
from regretlab.models.experiments.work import WorkerLost

Jobs = Annotated[
    int,
    typer.Option(metavar="N", min=1, help="Worker processes. Any number gives the same result."),
]
Summary = Annotated[Path | None, output("--csv", help="Also save the summary as CSV.")]
Curves = Annotated[Path | None, output("--curves", help="Also save the curves as CSV.")]


def run_file(
    file: ScenarioFile,
    as_json: AsJson = False,
    runs: Runs = None,
    rounds: Rounds = None,
    seed: Seed = None,
    jobs: Jobs = 1,
    plugins: Plugins = None,
    summary: Summary = None,
    curves: Curves = None,
) -> None:
    """Play a scenario without a window, and print how each policy fared."""
    scenario = scenario_from(file, plugins, runs=runs, rounds=rounds, seed=seed)
    check_outputs(files_of(file, scenario), summary, curves)
    with progress_bar() as progress:
        result = run(scenario, progress=progress, jobs=jobs)
    # The files come first, so that a closed pipe cannot lose them. A failed save still prints.
    try:
        _save(result, summary, curves)
    finally:
        if as_json:
            print_json(result.to_dict())
        else:
            print_table(result)


def sweep_file(
    file: ScenarioFile,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="PATH=A,B", help="Such as policies.0.epsilon=0.01,0.1. Once or twice."
        ),
    ],
    as_json: AsJson = False,
    runs: Runs = None,
    rounds: Rounds = None,
    seed: Seed = None,
    jobs: Jobs = 1,
    plugins: Plugins = None,
    summary: Summary = None,
    curves: Curves = None,
    figure: Annotated[Path | None, output(help="Also draw it, as PNG, SVG or PDF.")] = None,
) -> None:
    """Play a scenario for every mix of the values of one or two settings."""
    axes = dict(map(_axis, vary))
    if len(axes) < len(vary):
        raise ScenarioError("--vary: a setting is given twice. List all its values in one.")
    scenario = scenario_from(file, plugins, runs=runs, rounds=rounds, seed=seed)
    plan = Plan(scenario, axes)
    inputs = [path for case in (scenario, *plan.work.scenarios) for path in files_of(file, case)]
    check_outputs(inputs, summary, curves, figure)
    if figure:
        from regretlab.gui.panes.figure import check_suffix

        check_suffix(figure)
    lost = None
    try:
        with progress_bar() as progress:
            finish(plan.work, progress, jobs, None)
    except WorkerLost as error:
        lost = error
    sweep = plan.so_far()
    try:
        if sweep.records():
            _save(sweep, summary, curves)
        if figure and not lost:
            from regretlab.gui.start.offscreen import draw_sweep

            draw_sweep(sweep, figure)
    finally:
        if as_json:
            print_json(sweep.to_dict())
        else:
            print_sweep(sweep)
    if lost:
        raise WorkerLost(f"{lost} The cases that were finished are kept.")


def draw_figure(
    file: ScenarioFile,
    out: Annotated[Path, output(help="A .png, .svg or .pdf file.")],
    view: Annotated[
        str, typer.Option(metavar="NAME", help="Any of the window's views.")
    ] = "regret",
    log: Annotated[bool, typer.Option("--log", help="Put the rounds on a log axis.")] = False,
    theory: Annotated[bool, typer.Option("--theory", help="Draw the bounds that hold.")] = False,
    runs: Runs = None,
    rounds: Rounds = None,
    seed: Seed = None,
    plugins: Plugins = None,
) -> None:
    """Play a scenario and draw one of its plots, without a screen."""
    from regretlab.gui.start.offscreen import draw_view

    scenario = scenario_from(file, plugins, runs=runs, rounds=rounds, seed=seed)
    check_outputs(files_of(file, scenario), out)
    with progress_bar() as progress:
        draw_view(scenario, view, out, log, theory, progress)


def _save(outcome: Result | Sweep, summary: Path | None, curves: Path | None) -> None:
    for path, records in [(summary, outcome.records), (curves, outcome.curve_records)]:
        if path:
            write_tidy(path, records(), outcome.scenario)


def _axis(text: str) -> tuple[str, list[object]]:
    path, _, values = text.partition("=")
    return path.strip(), [_value(value.strip()) for value in values.split(",") if value.strip()]


def _value(text: str) -> object:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)
