"""A lesson and its file. It is only data: nothing in it is run, and no other file is read."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from regretlab.models.core.errors import ScenarioError, plain_errors
from regretlab.models.core.settings import Name, Settings, Whole, refuse_newer_format
from regretlab.models.core.toml_text import read_table
from regretlab.models.lessons.step import Step

FORMAT = 1


class Lesson(Settings):
    format: Literal[1] = 1
    title: Name
    #: A line for the start page.
    notes: str = Field("", max_length=2_000)
    minutes: Annotated[Whole, Field(ge=1, le=600)] | None = None
    steps: tuple[Step, ...] = Field(min_length=1, max_length=60)

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer_formats(cls, table: Any) -> Any:
        return refuse_newer_format(table, FORMAT)


def load_lesson(path: Path) -> Lesson:
    """Raises `ScenarioError`."""
    try:
        return lesson_from(read_table(path))
    except ScenarioError as error:
        raise ScenarioError(f"{path.name or path}: {error}") from None


def lesson_from(table: dict[str, Any]) -> Lesson:
    """Raises `ScenarioError`, which counts steps as the window does."""
    if "policies" in table and "steps" not in table:
        raise ScenarioError("this is a scenario, not a lesson. Open it with File ▸ Open.")
    try:
        with plain_errors():
            return Lesson.model_validate(table)
    except ScenarioError as error:
        text = re.sub(r"^steps\[(\d+)\](\.|: )", lambda at: f"step {int(at[1]) + 1}: ", str(error))
        raise ScenarioError(text) from None


def is_lesson_file(path: Path) -> bool:
    """Homework counts too, since it is played as a lesson."""
    try:
        return bool({"steps", "exercises", "answers"} & read_table(path).keys())
    except ScenarioError:
        return False  # and the same fault is reported when it is read as a scenario
