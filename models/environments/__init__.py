"""The worlds. A new one is a file here and a line in `ENVIRONMENTS`."""

from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, SerializeAsAny

from regretlab.models.core.settings import by_kind, of_kind
from regretlab.models.environments.adversary import AdversarySettings
from regretlab.models.environments.base import EnvironmentSettings
from regretlab.models.environments.drift import DriftSettings
from regretlab.models.environments.factors import ContextualSettings, FactorsSettings
from regretlab.models.environments.from_file import StreamSettings, TableSettings
from regretlab.models.environments.panel import PanelSettings
from regretlab.models.environments.riverswim import RiverSwimSettings
from regretlab.models.environments.sequences import AlternatingSettings, SequenceSettings
from regretlab.models.environments.spam import SpamSettings
from regretlab.models.environments.stochastic import BernoulliSettings, BetaSettings

ENVIRONMENTS: dict[str, type[EnvironmentSettings]] = by_kind(
    BernoulliSettings,
    BetaSettings,
    DriftSettings,
    PanelSettings,
    AlternatingSettings,
    SequenceSettings,
    AdversarySettings,
    FactorsSettings,
    ContextualSettings,
    SpamSettings,
    RiverSwimSettings,
    TableSettings,
    StreamSettings,
)

AnyEnvironment: TypeAlias = Annotated[
    SerializeAsAny[EnvironmentSettings],
    BeforeValidator(lambda table: of_kind(table, ENVIRONMENTS, "bernoulli")),
]
