"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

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
