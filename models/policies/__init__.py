"""The policies. A new one is a file here and a line in the list below."""

from regretlab.models.core.settings import by_kind
from regretlab.models.policies.bandits.bayes_optimal import BayesOptimalSettings
from regretlab.models.policies.bandits.discounted_ucb import DiscountedUCBSettings
from regretlab.models.policies.bandits.epsilon_first import EpsilonFirstSettings
from regretlab.models.policies.bandits.epsilon_greedy import EpsilonGreedySettings
from regretlab.models.policies.bandits.exp3 import Exp3Settings
from regretlab.models.policies.bandits.favourite import FavouriteSettings
from regretlab.models.policies.bandits.gittins import GittinsSettings
from regretlab.models.policies.bandits.greedy import GreedySettings
from regretlab.models.policies.bandits.kl_ucb import KLUCBSettings
from regretlab.models.policies.bandits.queue import QueueSettings
from regretlab.models.policies.bandits.recorded import RecordedSettings
from regretlab.models.policies.bandits.sliding_window_ucb import SlidingWindowUCBSettings
from regretlab.models.policies.bandits.thompson import ThompsonSettings
from regretlab.models.policies.bandits.ucb1 import UCB1Settings
from regretlab.models.policies.bandits.ucb1_tuned import UCB1TunedSettings
from regretlab.models.policies.bandits.uniform import UniformSettings
from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.contextual.eg_over_classifiers import EGOverClassifiersSettings
from regretlab.models.policies.contextual.linear_thompson import LinearThompsonSettings
from regretlab.models.policies.contextual.linucb import LinUCBSettings
from regretlab.models.policies.contextual.logistic import LogisticSettings, TrainOnceSettings
from regretlab.models.policies.contextual.perceptron import PerceptronSettings
from regretlab.models.policies.experts.eg import EGSettings
from regretlab.models.policies.experts.fixed_share import FixedShareSettings
from regretlab.models.policies.experts.follow_recent_leader import FollowRecentLeaderSettings
from regretlab.models.policies.experts.follow_the_leader import FollowTheLeaderSettings
from regretlab.models.policies.registry import POLICIES, AnyPolicySettings
from regretlab.models.policies.reinforcement.optimistic import OptimisticSettings
from regretlab.models.policies.reinforcement.psrl import PSRLSettings
from regretlab.models.policies.reinforcement.q_learning import QLearningSettings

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
