"""What a lesson can show in place of a simulation. Each is a pure function of its settings."""

from typing import Annotated, TypeAlias

from pydantic import PlainValidator

from regretlab.models.exhibits.base import Exhibit
from regretlab.models.exhibits.biased_log import BiasedLog
from regretlab.models.exhibits.coin import Coin
from regretlab.models.exhibits.diagrams import Loop, Table
from regretlab.models.exhibits.error_bars import ErrorBars
from regretlab.models.exhibits.gaps import Gaps
from regretlab.models.exhibits.two_arms import TwoArms
from regretlab.models.settings import by_kind, of_kind

EXHIBITS: dict[str, type[Exhibit]] = by_kind(Table, Loop, ErrorBars, Coin, TwoArms, Gaps, BiasedLog)

AnyExhibit: TypeAlias = Annotated[Exhibit, PlainValidator(lambda table: of_kind(table, EXHIBITS))]
