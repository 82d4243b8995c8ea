"""Scenarios as TOML files."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from regretlab.models.core.atomic import check_output, write_file
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.limits import MAX_FILE_BYTES
from regretlab.models.core.toml_text import TOO_LARGE, as_toml, read_table
from regretlab.models.environments.from_file import SAMPLE_PREFIX
from regretlab.models.scenarios.scenario import Scenario
from regretlab.resources import SAMPLES

_SAMPLE_PLACES = {path.resolve().parent for path in SAMPLES.values()}


def load_scenario(path: str | os.PathLike[str], **overrides: Any) -> Scenario:
    """Read a scenario file, with any top-level keys replaced. Raises `ScenarioError`."""
    path = Path(path)
    # A size that is wrong in itself is not the file's fault.
    sizes: dict[str, Any] = {
        key: overrides[key] for key in ("seed", "rounds", "runs") if key in overrides
    }
    Scenario.from_dict({**sizes, "policies": [{"kind": "uniform"}]})
    try:
        return Scenario.from_dict(_with_paths(read_table(path), path, _absolute) | overrides)
    except ScenarioError as error:
        raise ScenarioError(f"{path.name or path}: {error}") from None


def save_scenario(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write a scenario file. If that fails, the old file is left whole. Raises `ScenarioError`."""
    path = Path(path)
    check_output(path, (reading.path for reading in scenario.readings))
    content = as_toml(_with_paths(scenario.to_dict(), path, _relative)).encode()
    if len(content) > MAX_FILE_BYTES:
        raise ScenarioError(f"{path.name} would be {TOO_LARGE} Remove some changes.")
    write_file(path, content)


def is_scenario_file(path: Path) -> bool:
    """Any file that is there is taken for data, unless its name or its text says otherwise."""
    if ".toml" in path.name.lower() or not path.is_file():
        return True
    with suppress(OSError), path.open("rb") as file:
        return bool(re.search(rb"\[\[(policies|steps)]]", file.read(MAX_FILE_BYTES)))
    return True


def _with_paths(table: Any, file: Path, convert: Callable[[str, Path], str]) -> Any:
    """A data file is named relative to the scenario's file, so that the two can move together."""
    if isinstance(table, list):
        return [_with_paths(entry, file, convert) for entry in table]
    if not isinstance(table, dict):
        return table
    inner = {
        k: _with_paths(table[k], file, convert) for k in ("environment", "changes") if k in table
    }
    if isinstance(table.get("path"), str):
        inner["path"] = convert(table["path"], file.resolve().parent)
    return table | inner


def _absolute(path: str, folder: Path) -> str:
    return path if path.startswith(SAMPLE_PREFIX) else str(folder / path.replace("\\", "/"))


def _relative(path: str, folder: Path) -> str:
    if Path(path).parent in _SAMPLE_PLACES:
        return SAMPLE_PREFIX + Path(path).name
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path
