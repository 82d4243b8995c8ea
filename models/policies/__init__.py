"""The policies. A new one is a file here and a line in the list below."""

from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.bayes_optimal import BayesOptimalSettings
from regretlab.models.policies.discounted_ucb import DiscountedUCBSettings
from regretlab.models.policies.eg import EGSettings
from regretlab.models.policies.eg_over_classifiers import EGOverClassifiersSettings
from regretlab.models.policies.epsilon_first import EpsilonFirstSettings
from regretlab.models.policies.epsilon_greedy import EpsilonGreedySettings
from regretlab.models.policies.exp3 import Exp3Settings
from regretlab.models.policies.favourite import FavouriteSettings
from regretlab.models.policies.fixed_share import FixedShareSettings
from regretlab.models.policies.follow_recent_leader import FollowRecentLeaderSettings
from regretlab.models.policies.follow_the_leader import FollowTheLeaderSettings
from regretlab.models.policies.gittins import GittinsSettings
from regretlab.models.policies.greedy import GreedySettings
from regretlab.models.policies.kl_ucb import KLUCBSettings
from regretlab.models.policies.linear_thompson import LinearThompsonSettings
from regretlab.models.policies.linucb import LinUCBSettings
from regretlab.models.policies.logistic import LogisticSettings, TrainOnceSettings
from regretlab.models.policies.optimistic import OptimisticSettings
from regretlab.models.policies.perceptron import PerceptronSettings
from regretlab.models.policies.psrl import PSRLSettings
from regretlab.models.policies.q_learning import QLearningSettings
from regretlab.models.policies.queue import QueueSettings
from regretlab.models.policies.recorded import RecordedSettings
from regretlab.models.policies.registry import POLICIES, AnyPolicySettings
from regretlab.models.policies.sliding_window_ucb import SlidingWindowUCBSettings
from regretlab.models.policies.thompson import ThompsonSettings
from regretlab.models.policies.ucb1 import UCB1Settings
from regretlab.models.policies.ucb1_tuned import UCB1TunedSettings
from regretlab.models.policies.uniform import UniformSettings
from regretlab.models.settings import by_kind

__all__ = ["POLICIES", "AnyPolicySettings"]

_BUILT_IN: dict[str, type[PolicySettings]] = by_kind(
    UniformSettings,
    GreedySettings,
    EpsilonFirstSettings,
    EpsilonGreedySettings,
    UCB1Settings,
    UCB1TunedSettings,
    KLUCBSettings,
    ThompsonSettings,
    Exp3Settings,
    SlidingWindowUCBSettings,
    DiscountedUCBSettings,
    GittinsSettings,
    BayesOptimalSettings,
    FavouriteSettings,
    QueueSettings,
    FollowTheLeaderSettings,
    FollowRecentLeaderSettings,
    EGSettings,
    FixedShareSettings,
    LinUCBSettings,
    LinearThompsonSettings,
    PerceptronSettings,
    LogisticSettings,
    TrainOnceSettings,
    EGOverClassifiersSettings,
    QLearningSettings,
    OptimisticSettings,
    PSRLSettings,
    RecordedSettings,
)
POLICIES.update(_BUILT_IN)
