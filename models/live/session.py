"""A scenario in the window: where it stands, and the work of getting somewhere else."""

from collections.abc import Callable
from dataclasses import dataclass

from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.limits import BLOCK_RUNS
from regretlab.models.core.protocol import Payout
from regretlab.models.engine.results import Result
from regretlab.models.engine.simulation import Match
from regretlab.models.live.checkpoints import INTERVAL, PLAY_INTERVAL
from regretlab.models.live.colours import assign_colours
from regretlab.models.live.curves import Curves
from regretlab.models.live.lane import Lane
from regretlab.models.plugins.faults import PolicyFault
from regretlab.models.policies.base import PolicySettings
from regretlab.models.scenarios.scenario import Scenario


@dataclass(frozen=True)
class Ghost:
    """A policy's curves in a future that an edit has since replaced."""

    lane: Lane
    curves: Curves
    #: The round at which the two futures part.
    since: int
    changes: list[int]


def check_watchable(scenario: Scenario) -> None:
    if scenario.runs > BLOCK_RUNS:
        raise ScenarioError(
            f"runs: {scenario.runs:,} is more than the window can play at once. Use at most "
            f"{BLOCK_RUNS:,}, or play the file with the command “regretlab run”."
        )
    for policy in scenario.policies:
        if "user:" in policy.model_dump_json(serialize_as_any=True):  # it may fail at once
            Match(scenario, policy).preview(scenario.eras[0])


class Session:
    """Setting a round is instant. The lanes then get there through calls to `work`."""

    def __init__(self, scenario: Scenario) -> None:
        check_watchable(scenario)
        self.scenario = scenario
        self.lanes: list[Lane] = []
        self.lanes = self._lanes_for(scenario, None)
        self.ghosts: list[Ghost] = []
        self.round = 0
        #: Why a user's policy could not play the next round. Whoever reports it clears it.
        self.fault: PolicyFault | None = None
        #: The latest round that has been seen under this scenario.
        self.furthest = 0
        #: The run whose inner state is shown.
        self.focus = 0
        #: The lane whose decisions are explained.
        self.selected = self.lanes[0]
        if not scenario.views:
            self.selected = self.offering("intervals") or self.selected

    @property
    def shown(self) -> list[Lane]:
        return [lane for lane in self.lanes if not lane.settings.hidden]

    @property
    def changes(self) -> list[int]:
        """The rounds after which the world or the feedback changes."""
        return [era.after for era in self.scenario.eras[1:]]

    @property
    def in_later_phase(self) -> bool:
        """Whether a round has been played since a change to the world."""
        first, *later = self.scenario.eras
        return any(e.after < self.round and not e.world.plays_like(first.world) for e in later)

    @property
    def backlog(self) -> int:
        """How many steps the lanes must take between them to stand at `round`."""
        return sum(self.round - lane.round for lane in self.lanes)

    def seek(self, round: int) -> None:
        self.round = min(max(round, 0), self.scenario.last_round)
        for lane in self.lanes:
            lane.approach(self.round)

    def work(self, must_stop: Callable[[], bool] = lambda: False) -> None:
        """Bring the lanes to `round`. `must_stop` is asked after each round."""
        while (last := min(lane.round for lane in self.lanes)) < self.round:
            self._step_together([lane for lane in self.lanes if lane.round == last], INTERVAL)
            if must_stop() and self.backlog:
                return
        self.furthest = max(self.furthest, self.round)

    def play(
        self, rounds: int, must_stop: Callable[[], bool] = lambda: False, stride: int = 1
    ) -> int:
        """Move all lanes on together by up to `rounds`, and say how many were played.

        Each lane plays `stride` rounds in its turn, which keeps it in the processor's caches.
        `must_stop` is asked after each stride.
        """
        self.work()
        start = self.round
        while left := max(min(start + rounds, self.scenario.last_round) - self.round, 0):
            self.round += min(stride, left)
            self._step_together(self.lanes, PLAY_INTERVAL, min(stride, left))
            if self.fault:
                self.work()
            if self.fault or must_stop():
                break
        self.furthest = max(self.furthest, self.round)
        return self.round - start

    def watch(self, lane: Lane, run: int) -> None:
        """Select a lane and a focus run. Only the lanes whose history is drawn are replayed."""
        self.selected, self.focus = lane, min(max(run, 0), self.scenario.runs - 1)
        for drawn in (lane, self.offering("weighted") or lane):
            drawn.follow(self.focus)

    def offering(self, part: str) -> Lane | None:
        """The selected lane if its explanations have this part, or else the first that does."""
        return next((lane for lane in (self.selected, *self.shown) if part in lane.offers), None)

    def run_at_rank(self, share: float) -> int:
        """The selected policy's run with the least regret at 0, the median at ½, the most at 1."""
        order = self.selected.regret().argsort(kind="stable")
        return int(order[round(share * (len(order) - 1))])

    def adopt(self, scenario: Scenario) -> None:
        """Switch to an edited scenario, and keep all the work that the edit leaves true."""
        check_watchable(scenario)
        old, agreed = self.scenario, _rounds_in_common(self.scenario, scenario)
        afresh = restarts(old, scenario)
        if afresh:
            self.ghosts, self.round, self.furthest = [], 0, 0
        elif agreed < self.furthest and scenario.environment.recorded_rounds is not None:
            self.furthest = agreed  # a move in a game is no branch to compare with
        elif agreed < self.furthest:
            self.ghosts = [
                Ghost(lane, lane.furthest_curves(), agreed, self.changes) for lane in self.lanes
            ]
            self.furthest = agreed
        place = self.lanes.index(self.selected)
        label = self.selected.settings.label
        self.lanes = self._lanes_for(scenario, None if afresh else agreed)
        self.ghosts = [ghost for ghost in self.ghosts if ghost.lane in self.lanes]
        self.scenario = scenario
        self.furthest = min(self.furthest, scenario.last_round)
        heirs = (
            lane for lane in self.lanes if lane is self.selected or lane.settings.label == label
        )
        self.watch(next(heirs, self.lanes[min(place, len(self.lanes) - 1)]), self.focus)
        self.seek(self.round)

    def start_over(self, round: int) -> None:
        """Trust nothing that the lanes hold, and head for `round` again."""
        place = self.lanes.index(self.selected)
        self.lanes, self.ghosts = self._lanes_for(self.scenario, None), []
        self.watch(self.lanes[place], self.focus)
        self.furthest = 0
        self.seek(round)

    def result(self) -> Result:
        """How things stand. At the last round this is what `run` gives."""
        return Result(self.scenario, tuple(lane.result() for lane in self.lanes))

    def _step_together(self, lanes: list[Lane], checkpoint_interval: int, rounds: int = 1) -> None:
        known: dict[tuple[int, int], Payout] = {}
        start = lanes[0].round
        for lane in lanes:
            for played in range(start, start + rounds):
                shared = known.get((lane.runs, played))
                try:
                    payout = lane.step(shared, checkpoint_interval)
                except PolicyFault as fault:
                    self.fault = fault
                    self.seek(played)
                    return
                if shared is None and lane.match.oblivious:
                    known[lane.runs, played] = payout

    def _lanes_for(self, scenario: Scenario, agreed: int | None) -> list[Lane]:
        by_label = {lane.settings.label: lane for lane in self.lanes}
        spare = [lane for lane in self.lanes if lane.settings.label not in _labels(scenario)]

        def forebear(policy: PolicySettings) -> Lane | None:
            renamed = next((lane for lane in spare if lane.settings.plays_like(policy)), None)
            if policy.label not in by_label and renamed:
                spare.remove(renamed)
            return by_label.get(policy.label, renamed)

        forebears = [forebear(policy) for policy in scenario.policies]
        colours = assign_colours(
            [policy.kind for policy in scenario.policies],
            [lane.colour if lane else None for lane in forebears],
        )
        lanes = []
        for policy, lane, colour in zip(scenario.policies, forebears, colours, strict=True):
            if lane and agreed is not None and lane.settings.plays_like(policy):
                lane.adopt(scenario, policy, agreed)
                lanes.append(lane)
            else:
                lanes.append(Lane(scenario, policy, colour))
        return lanes


def _labels(scenario: Scenario) -> set[str]:
    return {policy.label for policy in scenario.policies}


def restarts(old: Scenario, new: Scenario) -> bool:
    """Whether going from one scenario to the other means starting over."""
    before, after = ((s.seed, s.rounds, s.runs, len(s.names), s.task.structure) for s in (old, new))
    return before != after


def _rounds_in_common(old: Scenario, new: Scenario) -> int:
    """For how many rounds the two have the same world and feedback."""
    for after in sorted({era.after for era in old.eras + new.eras}):
        before, now = old.era_after(after), new.era_after(after)
        if before.feedback != now.feedback or not before.world.plays_like(now.world):
            return min(after, new.rounds)
    return new.rounds
