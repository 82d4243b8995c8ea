"""Sliding-window UCB."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Whole
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.forgetful import ForgetfulSettings, ForgetfulUCB


class SlidingWindowUCBSettings(ForgetfulSettings):
    """UCB that counts only its latest rewards."""

    title: ClassVar[str] = "Sliding UCB"
    kind: Literal["sliding-window-ucb"] = "sliding-window-ucb"
    window: Annotated[Whole, Field(ge=1, le=100_000)] = Field(
        300, title="Window", description="How many of the latest rewards count."
    )

    def extra_numbers(self, task: Task, wait: int) -> int:
        return 2 * self.window

    def build(self, task: Task) -> AnyPolicy:
        return SlidingWindowUCB(self, task)


class SlidingWindowUCB(ForgetfulUCB[SlidingWindowUCBSettings]):
    def __init__(self, settings: SlidingWindowUCBSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.recent_arms = np.zeros((settings.window, task.runs), dtype=np.int16)
        self.recent_rewards = np.zeros((settings.window, task.runs))
        self.seen = np.zeros(task.runs, dtype=np.intp)

    def memory(self) -> str:
        return f"of the last {self.settings.window:,}"

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        runs, seen = feedback.runs, self.seen[feedback.runs]
        oldest, full = seen % self.settings.window, seen >= self.settings.window
        places = oldest[full], runs[full]
        self.tally.remove(runs[full], self.recent_arms[places], self.recent_rewards[places])
        self.tally.add(feedback)
        self.recent_arms[oldest, runs] = feedback.arms
        self.recent_rewards[oldest, runs] = feedback.rewards
        self.seen[runs] += 1
