"""Arguments that several commands take."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from regretlab.models import Scenario, ScenarioError, load_plugin, load_scenario
from regretlab.resources import ready_lessons, ready_scenarios

ScenarioFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A scenario file, or the name of a ready scenario.", show_default=False
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")]


def locate(file: Path) -> Path:
    """A file of the user's own comes before a ready scenario of the same name."""
    ready = {path.stem: path for path in ready_scenarios() + ready_lessons()}
    return file if file.is_file() else ready.get(str(file), file)


Runs = Annotated[int | None, typer.Option(help="Replace the file's runs.")]
Rounds = Annotated[int | None, typer.Option(help="Replace the file's rounds.")]
Seed = Annotated[int | None, typer.Option(help="Replace the file's seed.")]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE", help="Run a file of your own policies."),
]


def load_plugins(plugins: list[Path] | None) -> list[str]:
    with redirect_stdout(sys.stderr):
        return [kind for path in plugins or () for kind in load_plugin(path)]


def scenario_from(file: Path, plugins: list[Path] | None, **options: int | None) -> Scenario:
    kinds = load_plugins(plugins)
    given = {name: value for name, value in options.items() if value is not None}
    try:
        scenario = load_scenario(locate(file), **given)
    except ScenarioError:
        if file.suffix.lower() in (".csv", ".tsv", ".xlsx") and file.is_file():
            raise ScenarioError(
                f"{file.name} is data, not a scenario. Use the command evaluate, or open."
            ) from None
        raise
    if kinds and not any(kind in str(scenario.to_dict()["policies"]) for kind in kinds):
        print(f'To play your policy, add kind = "{kinds[0]}" to [[policies]].', file=sys.stderr)
    return scenario


def _has_a_folder(path: Path | None) -> Path | None:
    """Checked before the work, so that none is lost."""
    if path and not path.parent.is_dir():
        raise ScenarioError(f"{path.name}: there is no folder {path.parent}. Choose another place.")
    return path


def output(*names: str, help: str) -> Any:
    """An option that names a file to write."""
    return typer.Option(*names, help=help, callback=_has_a_folder, show_default=False)
