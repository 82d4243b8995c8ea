"""Which file to read, and how."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field

from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.settings import Settings, Whole

#: A column's name, or its number counted from 1.
ColumnName: TypeAlias = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) is int else v)]


class DataError(ScenarioError):
    """A user's file cannot be read as asked. `option` names the setting that would settle it."""

    def __init__(self, message: str, option: str = "", values: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option = option
        #: What the option could be set to, where only the whole file tells.
        self.values = values


def _is_an_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(
            f'"{name}" is not an encoding. Use one such as utf-8, windows-1252 or windows-1250'
        ) from None
    return name


class Source(Settings):
    path: str
    #: Of a text file. By default it is told from the bytes.
    encoding: Annotated[str, AfterValidator(_is_an_encoding)] | None = None
    #: Of a workbook. By default, the longest one that is not hidden.
    sheet: str | None = None
    #: Counted from 1, or 0 where there is none. By default it is found.
    header_row: Annotated[Whole, Field(ge=0, le=100)] | None = None
    #: Needed only where a number such as 1,234 could be read both ways.
    decimal: Literal["point", "comma"] | None = None
    skip_bad_rows: bool = False
