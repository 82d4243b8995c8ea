"""Q-learning (Watkins, 1989) with ε-greedy exploration, and a table for each step of an episode."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.explanation import Explanation, Term
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.core.settings import Share
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.episodic import EpisodicPolicy, EpisodicSettings
from regretlab.models.policies.parts.exploring import coin_story, with_exploration


class QLearningSettings(EpisodicSettings):
    """Learns each action's value from the next step's, and explores by chance alone."""

    title: ClassVar[str] = "Q-learning"
    kind: Literal["q-learning"] = "q-learning"
    epsilon: Share = Field(0.1, title="ε", description="The chance of a random action.")
    alpha: Share = Field(0.1, title="Step size α", description="How far a value moves each time.")

    def build(self, task: Task) -> AnyPolicy:
        return QLearning(self, task)


class QLearning(EpisodicPolicy[QLearningSettings]):
    def formula(self) -> str:
        alpha, epsilon = self.settings.alpha, self.settings.epsilon
        return rf"Q ← Q + {alpha:g} (r + max Q_{{next}} − Q) \quad ε = {epsilon:g}"

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        greedy = super().choose(context, rng)
        return with_exploration(greedy, greedy.terms["here"], self.settings.epsilon, rng)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        super().learn(feedback, rng)
        runs, step = feedback.runs, (feedback.rounds - 1) % self.episode
        following = self.q[runs, (step + 1) % self.episode, feedback.next_states].max(axis=1)
        target = feedback.rewards + following * (step + 1 < self.episode)
        taken = runs, step, feedback.states, feedback.arms
        self.q[taken] += self.settings.alpha * (target - self.q[taken])

    def explain(self, decision: Decision, run: int) -> Explanation:
        why, coin, epsilon = (
            super().explain(decision, run),
            decision.terms["coin"][run],
            self.settings.epsilon,
        )
        assert why.chances is not None
        chances = epsilon / self.task.arms + (1 - epsilon) * why.chances
        sentence = why.sentence
        if coin < epsilon:
            went = f"went {self.task.names[why.arm]} at random {self.place(decision, run)}"
            sentence = f"explored: {coin_story(coin, epsilon)}, so it {went}"
        terms = (*why.terms, Term("chance", chances))
        return replace(why, sentence=sentence, terms=terms, chances=chances)
