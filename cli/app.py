"""The commands and their options."""

import json
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli import data
from regretlab.cli.arguments import AsJson, ScenarioFile, locate
from regretlab.cli.report import print_table, progress_bar
from regretlab.models import Scenario, ScenarioError, load_scenario, run
from regretlab.models.scenario_file import is_scenario_file
from regretlab.resources import FIRST_SCENARIO, ready_scenarios

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Regret Lab {version('regretlab')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Regret Lab, a simulator of online learning. With no command, it opens the window."""
    if context.invoked_subcommand is None:
        _show(load_scenario(FIRST_SCENARIO), FIRST_SCENARIO)


@app.command("open")
def open_file(file: ScenarioFile) -> None:
    """Open a scenario, or a file of data, in the window."""
    path = locate(file)
    if is_scenario_file(path):
        _show(load_scenario(path), path)
    else:
        _show(load_scenario(FIRST_SCENARIO), FIRST_SCENARIO, data=path)


@app.command("run")
def run_file(
    file: ScenarioFile,
    as_json: AsJson = False,
    runs: Annotated[int | None, typer.Option(help="Replace the file's runs.")] = None,
    rounds: Annotated[int | None, typer.Option(help="Replace the file's rounds.")] = None,
    seed: Annotated[int | None, typer.Option(help="Replace the file's seed.")] = None,
) -> None:
    """Play a scenario without a window, and print how each policy fared."""
    options = {"runs": runs, "rounds": rounds, "seed": seed}
    scenario = load_scenario(locate(file), **{k: v for k, v in options.items() if v is not None})
    with progress_bar() as progress:
        result = run(scenario, progress=progress)
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    else:
        print_table(result)


@app.command("scenarios")
def list_scenarios() -> None:
    """List the ready scenarios, whose names `run` and `open` accept."""
    for path in ready_scenarios():
        print(f"{path.stem:24}{load_scenario(path).title}")


app.command("evaluate")(data.evaluate)
app.command("log")(data.write_log)


def _show(scenario: Scenario, path: Path, data: Path | None = None) -> None:
    from regretlab.gui.launch import launch

    raise typer.Exit(launch(scenario, path, data))


def main() -> None:
    # A pipe on Windows has a code page without "ε".
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="regretlab")
    except ScenarioError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
