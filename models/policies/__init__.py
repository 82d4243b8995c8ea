"""The policies. A new one is a file here and a line in `POLICIES`."""

from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, SerializeAsAny

from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.eg import EGSettings
from regretlab.models.policies.epsilon_first import EpsilonFirstSettings
from regretlab.models.policies.epsilon_greedy import EpsilonGreedySettings
from regretlab.models.policies.exp3 import Exp3Settings
from regretlab.models.policies.fixed_share import FixedShareSettings
from regretlab.models.policies.follow_recent_leader import FollowRecentLeaderSettings
from regretlab.models.policies.follow_the_leader import FollowTheLeaderSettings
from regretlab.models.policies.greedy import GreedySettings
from regretlab.models.policies.kl_ucb import KLUCBSettings
from regretlab.models.policies.recorded import RecordedSettings
from regretlab.models.policies.thompson import ThompsonSettings
from regretlab.models.policies.ucb1 import UCB1Settings
from regretlab.models.policies.ucb1_tuned import UCB1TunedSettings
from regretlab.models.policies.uniform import UniformSettings
from regretlab.models.settings import by_kind, of_kind

POLICIES: dict[str, type[PolicySettings]] = by_kind(
    UniformSettings,
    GreedySettings,
    EpsilonFirstSettings,
    EpsilonGreedySettings,
    UCB1Settings,
    UCB1TunedSettings,
    KLUCBSettings,
    ThompsonSettings,
    Exp3Settings,
    FollowTheLeaderSettings,
    FollowRecentLeaderSettings,
    EGSettings,
    FixedShareSettings,
    RecordedSettings,
)

AnyPolicySettings: TypeAlias = Annotated[
    SerializeAsAny[PolicySettings], BeforeValidator(lambda table: of_kind(table, POLICIES))
]
