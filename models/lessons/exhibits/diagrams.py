"""Exhibits that are only words."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from regretlab.models.core.settings import Name, suggest
from regretlab.models.lessons.exhibits.base import Exhibit

Cells: TypeAlias = Annotated[tuple[Name, ...], Field(min_length=2, max_length=4)]


class TableExhibit(Exhibit):
    kind: Literal["table"] = "table"
    columns: Cells
    rows: tuple[Cells, ...] = Field(min_length=1, max_length=10)
    #: The first cells of the rows that stand out once the step is explained.
    highlight: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        for place, row in enumerate(self.rows):
            if len(row) != len(self.columns):
                raise ValueError(f"rows[{place}] has {len(row)} cells. Give one for each column")
        firsts = [row[0] for row in self.rows]
        for name in self.highlight:
            if name not in firsts:
                raise ValueError(f'highlight: no row begins "{name}". {suggest(name, firsts)}')
        return self


class Loop(Exhibit):
    kind: Literal["loop"] = "loop"
    #: A title and a line of text for each of the four corners, clockwise.
    stages: tuple[Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)], ...] = Field(
        min_length=4, max_length=4
    )
