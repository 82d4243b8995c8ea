"""The commands and their options."""

import multiprocessing
import sys
from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli import data, experiments, lessons
from regretlab.cli.arguments import Plugins, ScenarioFile, load_plugins, locate
from regretlab.gui.libraries import needing_qt
from regretlab.models import Scenario, ScenarioError, load_scenario
from regretlab.models.experiments.work import WorkerLost
from regretlab.models.lessons.lesson import is_lesson_file, load_lesson
from regretlab.models.results import VERSION
from regretlab.models.scenario_file import is_scenario_file
from regretlab.resources import FIRST_SCENARIO, ready_scenarios

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Regret Lab {VERSION}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Regret Lab, a simulator of online learning. With no command, it opens the window."""
    load_plugins(plugins)
    if context.invoked_subcommand is None:
        _show(load_scenario(FIRST_SCENARIO), FIRST_SCENARIO, plugins, resume=not plugins)


@app.command("open")
def open_file(file: ScenarioFile, plugins: Plugins = None) -> None:
    """Open a scenario, a lesson or a file of data, in the window."""
    path = locate(file)
    load_plugins(plugins)
    if is_scenario_file(path) and is_lesson_file(path):
        load_lesson(path)  # a fault is reported here, before a window opens
        _show(load_scenario(FIRST_SCENARIO), FIRST_SCENARIO, plugins, data=path)
    elif is_scenario_file(path):
        _show(load_scenario(path), path, plugins)
    else:
        _show(load_scenario(FIRST_SCENARIO), FIRST_SCENARIO, plugins, data=path)


@app.command("scenarios")
def list_scenarios() -> None:
    """List the ready scenarios, whose names `run` and `open` accept."""
    for path in ready_scenarios():
        print(f"{path.stem:24}{load_scenario(path).title}")


app.command("run")(experiments.run_file)
app.command("sweep")(experiments.sweep_file)
app.command("figure")(experiments.draw_figure)
app.command("evaluate")(data.evaluate)
app.command("log")(data.write_log)
app.command("lessons")(lessons.list_lessons)
app.command("check-lesson")(lessons.check_lesson)


def _show(
    scenario: Scenario,
    path: Path,
    plugins: list[Path] | None,
    data: Path | None = None,
    resume: bool = False,
) -> None:
    from regretlab.gui.launch import launch

    raise typer.Exit(launch(scenario, path, data, plugins or (), resume))


def main() -> None:
    multiprocessing.freeze_support()
    # A pipe on Windows has a code page without "ε".
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with needing_qt():
            app(prog_name="regretlab")
    except ScenarioError as error:
        print(error, file=sys.stderr)
        sys.exit(1 if isinstance(error, WorkerLost) else 2)
