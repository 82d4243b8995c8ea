"""Follow the leader of the last few rounds."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from regretlab.models.core.protocol import Feedback, Task
from regretlab.models.core.settings import Whole
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.experts.follow_the_leader import FollowTheLeader, LeaderSettings


class FollowRecentLeaderSettings(LeaderSettings):
    """Follows the expert with the highest total over the last few rounds."""

    title: ClassVar[str] = "Recent leader"
    kind: Literal["follow-recent-leader"] = "follow-recent-leader"
    ties: Literal["first", "random"] = Field(
        "random", title="Ties", description="Which of several leaders it follows."
    )
    window: Annotated[Whole, Field(ge=1, le=100_000)] = Field(
        50, title="Window", description="How many of the latest rewards count."
    )

    def extra_numbers(self, task: Task, wait: int) -> int:
        return self.window * max(task.arms, len(task.structure.advisers))

    def build(self, task: Task) -> AnyPolicy:
        return FollowRecentLeader(self, task)


class FollowRecentLeader(FollowTheLeader[FollowRecentLeaderSettings]):
    def __init__(self, settings: FollowRecentLeaderSettings, task: Task) -> None:
        super().__init__(settings, task)
        self.recent = np.zeros((settings.window, *task.shape))
        self.seen = np.zeros(task.runs, dtype=np.intp)

    def span(self) -> str:
        return f"the last {self.settings.window:,} rewards"

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        super().learn(feedback, rng)
        runs = feedback.runs
        oldest = self.seen[runs] % self.settings.window
        self.totals[runs] -= self.recent[oldest, runs]
        self.recent[oldest, runs] = feedback.all_rewards
        self.seen[runs] += 1
