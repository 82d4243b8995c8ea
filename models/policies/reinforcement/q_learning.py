"""Q-learning (Watkins, 1989) with ε-greedy exploration, and a table for each step of an episode."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.declarations import Needs
from regretlab.models.core.explanation import Explanation, Term, Toss
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.core.settings import Share
from regretlab.models.policies.base import AnyPolicy, Policy
from regretlab.models.policies.parts.episodic import ActionValues, EpisodicSettings
from regretlab.models.policies.parts.exploring import (
    after_the_toss,
    coin_story,
    toss_coins,
)
from regretlab.models.policies.parts.highest import pull_highest


class QLearningSettings(EpisodicSettings):
    """Learns each action's value from the next step's, and explores by chance alone."""

    title: ClassVar[str] = "Q-learning"
    needs: ClassVar[Needs] = Needs(bounded_rewards=False, episodes=True)
    explanation_parts: ClassVar = ("states",)
    kind: Literal["q-learning"] = "q-learning"
    epsilon: Share = Field(0.1, title="ε", description="The chance of a random action.")
    alpha: Share = Field(0.1, title="Step size α", description="How far a value moves each time.")

    def build(self, task: Task) -> AnyPolicy:
        return QLearning(self, task)


class QLearning(Policy[QLearningSettings]):
    """Act ε-greedily on Q. Then move Q towards the reward plus the best Q of the next state.

    >>> from regretlab.models.policies.trial import Trial
    >>> trial = Trial(QLearningSettings(alpha=0.5), states=("bank",), episode=1)
    >>> trial.pull("B", 1, 1, states=0, next_states=0).show("Q", states=0)
    Q: 0.000 0.750
    """

    def __init__(self, settings: QLearningSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.values = ActionValues(task)

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        here, epsilon = self.values.here(context), self.settings.epsilon
        best = pull_highest(here, context, rng, here=here, **self.values.terms(context))
        coin, any_arm = toss_coins(self.task, rng)
        arms = np.where(coin < epsilon, any_arm, best.arms)
        return after_the_toss(best, arms, here, epsilon, coin)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        self.values.count(feedback)
        q, episode = self.values.q, self.values.episode
        runs, step = feedback.runs, (feedback.rounds - 1) % episode
        following = q[runs, (step + 1) % episode, feedback.next_states].max(axis=1)
        target = feedback.rewards + following * (step + 1 < episode)
        taken = runs, step, feedback.states, feedback.arms
        q[taken] += self.settings.alpha * (target - q[taken])

    def explain(self, decision: Decision, run: int) -> Explanation:
        alpha, epsilon = self.settings.alpha, self.settings.epsilon
        formula = rf"Q ← Q + {alpha:g} (r + max Q_{{next}} − Q) \quad ε = {epsilon:g}"
        why, coin = self.values.explain(decision, run, formula), decision.terms["coin"][run]
        assert why.chances is not None
        chances = epsilon / self.task.arms + (1 - epsilon) * why.chances
        sentence = why.sentence
        if coin < epsilon:
            went = f"went {self.task.names[why.arm]} at random {self.values.place(decision, run)}"
            sentence = f"explored: {coin_story(coin, epsilon)}, so it {went}"
        terms = (*why.terms, Term("chance", chances))
        toss = Toss(float(coin), epsilon) if 0 < epsilon < 1 else None
        return replace(why, sentence=sentence, terms=terms, chances=chances, toss=toss)
