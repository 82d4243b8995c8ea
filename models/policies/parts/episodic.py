"""Policies for a world with states, played in episodes."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.core.choosing import chances_of_highest, highest
from regretlab.models.core.explanation import Explanation, StateValues, Term, figure, standing
from regretlab.models.core.protocol import Context, Decision, Feedback, Task
from regretlab.models.environments.changes import Era
from regretlab.models.maths.planning import plan
from regretlab.models.policies.base import Policy, PolicySettings


class EpisodicSettings(PolicySettings):
    family: ClassVar[str] = "Reinforcement learning"

    def objection(self, task: Task, eras: Sequence[Era]) -> str | None:
        if not task.structure.episode:
            return 'needs a world whose state it can move. Use one of kind "riverswim"'
        return None

    def extra_numbers(self, task: Task, wait: int) -> int:
        states = len(task.structure.states)
        return states * task.arms * (2 * task.structure.episode + 3 * states)


S = TypeVar("S", bound=EpisodicSettings, covariant=True)


class EpisodicPolicy(Policy[S]):
    """Takes the action with the highest Q: the reward expected from here to the episode's end."""

    #: Where its values come from, to end "it is worth 0.4…".
    source = ""

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.episode, states = task.structure.episode, len(task.structure.states)
        self.q = np.zeros((task.runs, self.episode, states, task.arms))
        self.visits = np.zeros((task.runs, states, task.arms))

    def formula(self) -> str:
        raise NotImplementedError

    def choose(self, context: Context, rng: np.random.Generator) -> Decision:
        step = (context.round - 1) % self.episode
        here = self.q[np.arange(self.task.runs), step, context.states]
        values = self.q.max(axis=1)  # for the picture: with as many steps ahead as it knows of
        terms = {"values": values, "here": here, "visits": self.visits.copy()}
        return Decision(context, *highest(here, rng), terms)

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        self.visits[feedback.runs, feedback.states, feedback.arms] += 1

    def explain(self, decision: Decision, run: int) -> Explanation:
        terms, arm, names = decision.of_run(run), int(decision.arms[run]), self.task.names
        assert decision.context.states is not None
        state, here = int(decision.context.states[run]), terms["here"]
        against, digits = standing(here, arm, names)
        return Explanation(
            arm,
            f"went {names[arm]} {self.place(decision, run)}: it is worth "
            f"{figure(here[arm], digits)}{self.source}, {against}",
            self.formula(),
            (Term("tried here", terms["visits"][state], 0), Term("Q", here, digits)),
            chances=chances_of_highest(here),
            states=StateValues(terms["visits"], terms["values"], state),
        )

    def place(self, decision: Decision, run: int) -> str:
        assert decision.context.states is not None
        state = self.task.structure.states[decision.context.states[run]]
        step = (decision.context.round - 1) % self.episode + 1
        return f"in {state}, at step {step} of {self.episode}"


class PlanningPolicy(EpisodicPolicy[S]):
    """Counts what each action did, and before each episode solves a model built on those counts."""

    def __init__(self, settings: S, task: Task) -> None:
        super().__init__(settings, task)
        self.rewards = np.zeros_like(self.visits)
        self.moves = np.zeros((*self.visits.shape, self.visits.shape[1]))
        self.played = 0

    def model(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The rewards and transitions to plan with, shaped like `rewards` and `moves`."""
        raise NotImplementedError

    def prepare(self, rng: np.random.Generator) -> None:
        if self.played % self.episode == 0:
            # Rounded so that actions which are alike tie exactly.
            self.q = plan(*self.model(rng), self.episode).round(10)

    def commit(self, decision: Decision) -> None:
        self.played += 1

    def learn(self, feedback: Feedback, rng: np.random.Generator) -> None:
        super().learn(feedback, rng)
        tried = feedback.runs, feedback.states, feedback.arms
        self.rewards[tried] += feedback.rewards
        self.moves[(*tried, feedback.next_states)] += 1
