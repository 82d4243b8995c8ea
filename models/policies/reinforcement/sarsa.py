"""SARSA (Rummery and Niranjan, 1994), named for state, action, reward, state, action."""

from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import Integers, PerRun
from regretlab.models.core.declarations import Needs
from regretlab.models.core.explanation import Explanation
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import AnyPolicy, Policy
from regretlab.models.policies.parts.episodic import ActionValues, SteppingSettings
from regretlab.models.policies.parts.exploring import after_the_toss, toss_coins
from regretlab.models.policies.parts.highest import pull_highest


class SarsaSettings(SteppingSettings):
    """Learns the value of what it really does next, its own random moves included."""

    title: ClassVar[str] = "SARSA"
    needs: ClassVar[Needs] = Needs(bounded_rewards=False, episodes=True, prompt_rewards=True)
    explanation_parts: ClassVar = ("states",)
    kind: Literal["sarsa"] = "sarsa"

    def build(self, task: Task) -> AnyPolicy:
        return Sarsa(self, task)


class Sarsa(Policy[SarsaSettings]):
    """Act ε-greedily on Q. Move Q towards the reward plus the Q of the action that comes next.

    So a step is learned from one round later, unless it was the last of its episode.

    >>> from regretlab.models.policies.trial import Trial
    >>> trial = Trial(SarsaSettings(alpha=0.5), states=("bank",), episode=2)
    >>> trial = trial.pull("B", 1, 1, states=0, next_states=0)
    >>> trial = trial.pull("B", 1, states=0, next_states=0).pull("A", 0, states=0, next_states=0)
    >>> trial.show("Q", states=0)  # Q-learning would count on B coming next, and give 1.
    Q: 0.000 0.750
    """

    def __init__(self, settings: SarsaSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.values = ActionValues(task)
        #: Each run's step before, as a place in the flattened Q or else −1, and what it paid.
        self.last, self.paid = np.full(task.runs, -1), np.zeros(task.runs)

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        here, epsilon = self.values.here(context), self.settings.epsilon
        best = pull_highest(here, context, rng, here=here, **self.values.terms(context))
        coin, any_arm = toss_coins(self.task, rng)
        arms = np.where(coin < epsilon, any_arm, best.arms)
        return after_the_toss(best, arms, here, epsilon, coin)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        self.values.count(feedback)
        q, runs = self.values.q, feedback.runs
        taken = np.asarray(np.ravel_multi_index(self.values.taken(feedback), q.shape))
        waits = self.last[runs] >= 0
        self.update(self.last[runs][waits], self.paid[runs][waits], q.take(taken[waits]))
        is_last = feedback.ended
        if is_last is None:
            is_last = feedback.rounds % self.values.episode == 0
        # After an episode's last step no action comes, so the best one stands in for it.
        later = self.values.following(feedback).max(axis=1)
        self.update(taken[is_last], feedback.rewards[is_last], later[is_last])
        self.last[runs], self.paid[runs] = np.where(is_last, -1, taken), feedback.rewards

    def update(self, places: Integers, rewards: PerRun, next_q: PerRun) -> None:
        q, settings = self.values.q.ravel(), self.settings
        q[places] += settings.alpha * (rewards + settings.gamma * next_q - q[places])

    def explain(self, decision: Decision, run: int) -> Explanation:
        return self.values.explain_toss(decision, run, self.settings, "Q_{next}")
