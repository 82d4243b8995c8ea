"""Arguments that several commands take."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from regretlab.models import Scenario, load_plugin, load_scenario
from regretlab.resources import ready_scenarios

ScenarioFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A scenario file, or the name of a ready scenario.", show_default=False
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")]


def locate(file: Path) -> Path:
    """A file of the user's own comes before a ready scenario of the same name."""
    ready = {path.stem: path for path in ready_scenarios()}
    return file if file.is_file() else ready.get(str(file), file)


Runs = Annotated[int | None, typer.Option(help="Replace the file's runs.")]
Rounds = Annotated[int | None, typer.Option(help="Replace the file's rounds.")]
Seed = Annotated[int | None, typer.Option(help="Replace the file's seed.")]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE", help="Run a file of your own policies."),
]


def load_plugins(plugins: list[Path] | None) -> None:
    with redirect_stdout(sys.stderr):
        for path in plugins or ():
            load_plugin(path)


def scenario_from(file: Path, plugins: list[Path] | None, **options: int | None) -> Scenario:
    load_plugins(plugins)
    return load_scenario(locate(file), **{k: v for k, v in options.items() if v is not None})
