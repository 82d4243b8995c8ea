"""Replay for policies that look at each row's context (Li, Chu, Langford and Wang, 2011)."""

import numpy as np

from regretlab.models.core.arrays import Integers, all_runs
from regretlab.models.core.progress import Progress
from regretlab.models.core.protocol import Context, Feedback, Structure, Task
from regretlab.models.core.streams import Streams
from regretlab.models.evaluation.fixed import chances_of
from regretlab.models.evaluation.intervals import Sample
from regretlab.models.evaluation.learning import Point
from regretlab.models.policies.base import PolicySettings
from regretlab.models.tables.log_rows import Log

_RUNS = 20
#: No run reads more rows than this, which bounds the time and the memory.
_MOST_ROWS = 100_000


class ContextualReplay:
    """Each run reads the rows in an order of its own, and keeps those where the policy agrees.

    A row that was likelier than `floor` is kept only now and then, and one that was less likely
    counts for more. Together, that evens out the propensities.
    """

    def __init__(self, log: Log, policy: PolicySettings, rounds: int, seed: int) -> None:
        assert log.contexts is not None
        self._log, self._contexts, self._chances = log, log.contexts, chances_of(log)
        self._floor = float(np.quantile(self._chances, 0.1))
        features = tuple(map(str, range(log.contexts.shape[1])))
        task = Task(_RUNS, rounds, log.names, Structure(features), is_watched=False)
        self._policy, self._streams = policy.build(task), Streams(seed)
        #: For each run and round: the row that answered it, and how many had been read by then.
        self._rows, self._read = np.zeros((2, _RUNS, rounds), np.intp)
        self._played = np.zeros(_RUNS, np.intp)

    def play(self, progress: Progress) -> int:
        """Gives the number of rounds that every run has reached."""
        log, played, rounds = self._log, self._played, self._rows.shape[1]
        luck, rng = self._streams.generator("replay"), self._streams.generator("policy")
        length = min(len(log.arms), _MOST_ROWS)
        orders = np.array([luck.choice(len(log.arms), length, replace=False) for _ in played])
        for read, rows in enumerate(orders.T, 1):
            context = Context(int(played.mean()) + 1, self._contexts[rows])
            agrees = self._policy.choose(context, rng).arms == log.arms[rows]
            is_kept = luck.random(_RUNS) < self._floor / self._chances[rows]
            if len(runs := all_runs(_RUNS)[agrees & is_kept & (played < rounds)]):
                self._answer(runs, rows[runs], read, rng)
                progress(max(played.min() / rounds, read / length))
            if played.min() == rounds:
                break
        return int(played.min())

    def _answer(self, runs: Integers, rows: Integers, read: int, rng: np.random.Generator) -> None:
        places = runs, self._played[runs]
        self._rows[places], self._read[places] = rows, read
        self._played[runs] += 1
        arms, rewards, seen = self._log.arms[rows], self._log.rewards[rows], self._contexts[rows]
        self._policy.learn(Feedback(runs, arms, rewards, self._played[runs], features=seen), rng)

    def point(self, rounds: int) -> Point:
        """The runs share rows, so the interval goes by the different rows that they used."""
        log = self._log
        rows, uses = np.unique(self._rows[:, :rounds], return_counts=True)
        weights = np.maximum(self._floor / self._chances[rows], 1) * uses.astype(np.float64)
        sample, read = Sample.of(log.rewards[rows], weights, log.ends), self._read[:, rounds - 1]
        interval = log.scale.interval(sample.interval())
        return Point(rounds, log.scale.value(sample.mean), interval, float(read.mean()))
