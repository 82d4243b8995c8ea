"""Scenarios as TOML files."""

import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from regretlab.models.atomic import write_file
from regretlab.models.errors import ScenarioError
from regretlab.models.limits import MAX_FILE_BYTES
from regretlab.models.scenario import Scenario
from regretlab.resources import SAMPLE_FOLDER, SAMPLES

#: Stands for the folder of the samples, which moves with the program.
_SAMPLE = "sample:"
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
    content = as_toml(_with_paths(scenario.to_dict(), path, _relative)).encode()
    if len(content) > MAX_FILE_BYTES:
        raise ScenarioError(f"{path.name} would be {_TOO_LARGE} Remove some changes.")
    write_file(path, content)


def is_scenario_file(path: Path) -> bool:
    """Any file that is there is taken for data, unless its name or its text says otherwise."""
    if ".toml" in path.name.lower() or not path.is_file():
        return True
    with suppress(OSError), path.open("rb") as file:
        return bool(re.search(rb"\[\[(policies|steps)]]", file.read(MAX_FILE_BYTES)))
    return True


_TOO_LARGE = f"larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB for a scenario."


def read_table(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ScenarioError(f"the file is {_TOO_LARGE} Check that it is the right file.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise ScenarioError(
            f"there is no such file in {path.absolute().parent}. Check the path."
        ) from None
    except OSError as error:
        raise ScenarioError(f"cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise ScenarioError(
            "the file is not UTF-8 text. Save it with the UTF-8 encoding."
        ) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ScenarioError(
            f"this is not valid TOML: {error}. Mend that line or the one before: brackets must "
            "close, text needs straight quotes, and decimals a point, as in 0.5."
        ) from None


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
    if path.startswith(_SAMPLE):
        return str(SAMPLE_FOLDER / path.removeprefix(_SAMPLE))
    return str(folder / path.replace("\\", "/"))


def _relative(path: str, folder: Path) -> str:
    if Path(path).parent in _SAMPLE_PLACES:
        return _SAMPLE + Path(path).name
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path


def as_toml(table: dict[str, Any]) -> str:
    """The layout that a person would type: a `[[policies]]` table each, and lists on one line."""
    tables = {k: table[k] for k in ("environment", "feedback", "policies", "changes") if k in table}
    sections = [_pairs({key: value for key, value in table.items() if key not in tables})]
    for key, value in tables.items():
        if isinstance(value, dict):
            sections.append(f"[{key}]\n{_pairs(value)}")
        else:
            sections += [f"[[{key}]]\n{_pairs(entry)}" for entry in value]
    return "\n".join(sections)


def _pairs(table: dict[str, Any]) -> str:
    lines = []
    for key, value in table.items():
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            lines.append(f"{key} = [\n" + "".join(f"    {_inline(v)},\n" for v in value) + "]\n")
        else:
            lines.append(f"{key} = {_inline(value)}\n")
    return "".join(lines)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(v)}" for key, v in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
