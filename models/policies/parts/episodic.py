"""What the policies share that play a world with states, in episodes."""

from typing import ClassVar

import numpy as np

from regretlab.models.core.arrays import Floats, RunsByArms
from regretlab.models.core.choosing import chances_of_highest
from regretlab.models.core.declarations import Needs
from regretlab.models.core.explanation import Explanation, StateValues, Term, figure, standing
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.policies.base import PolicySettings


class EpisodicSettings(PolicySettings):
    family: ClassVar[str] = "Reinforcement learning"
    needs: ClassVar[Needs] = Needs(episodes=True)

    def extra_numbers(self, task: Task, wait: int) -> int:
        states = len(task.structure.states)
        return states * task.arms * (2 * task.structure.episode + 3 * states)


class ActionValues:
    """Q: the reward that is expected from taking an action here, until the episode ends."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.episode, states = task.structure.episode, len(task.structure.states)
        #: Shape [runs, steps, states, arms].
        self.q = np.zeros((task.runs, self.episode, states, task.arms))
        self.visits = np.zeros((task.runs, states, task.arms))

    def here(self, context: Context) -> RunsByArms:
        """Each action's Q in the state and at the step where each run is."""
        step = (context.round - 1) % self.episode
        return self.q[np.arange(self.task.runs), step, context.states]

    def count(self, feedback: Feedback) -> None:
        self.visits[feedback.runs, feedback.states, feedback.arms] += 1

    def terms(self, context: Context) -> dict[str, Floats]:
        """For the picture: the visits, each action's highest Q over the steps, and its Q now."""
        if not self.task.is_watched:
            return {}
        now = self.q[:, (context.round - 1) % self.episode].copy()
        return {"values": self.q.max(axis=1), "now": now, "visits": self.visits.copy()}

    def explain(self, decision: Decision, run: int, formula: str, source: str = "") -> Explanation:
        """`source` says where the values come from, to end "it is worth 0.4…"."""
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        assert decision.context.states is not None
        state, here = int(decision.context.states[run]), terms["here"]
        against, digits = standing(here, arm, names)
        return Explanation(
            arm,
            f"went {names[arm]} {self.place(decision, run)}: it is worth "
            f"{figure(here[arm], digits)}{source}, {against}",
            formula,
            (Term("tried here", terms["visits"][state], 0), Term("Q", here, digits)),
            chances=chances_of_highest(here),
            states=StateValues(terms["visits"], terms["values"], state, terms["now"]),
        )

    def place(self, decision: Decision, run: int) -> str:
        assert decision.context.states is not None
        state = self.task.structure.states[decision.context.states[run]]
        step = (decision.context.round - 1) % self.episode + 1
        return f"in {state}, at step {step} of {self.episode}"


class Experience:
    """What each action has done in each state, from which a policy builds a model."""

    def __init__(self, task: Task) -> None:
        self._range, states = task.rewards, len(task.structure.states)
        #: Shape [runs, states, arms]: the sum of the rewards, each on a scale from 0 to 1.
        self.rewards = np.zeros((task.runs, states, task.arms))
        #: Shape [runs, states, arms, states]: how often it led to each next state.
        self.moves = np.zeros((task.runs, states, task.arms, states))

    def add(self, feedback: Feedback) -> None:
        tried = feedback.runs, feedback.states, feedback.arms
        self.rewards[tried] += self._range.share(feedback.rewards)
        self.moves[(*tried, feedback.next_states)] += 1
