"""The simulation's side of the boundary: it takes the window's wishes, and answers with numbers."""

from dataclasses import dataclass
from time import perf_counter
from typing import TypeAlias

from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.live.frame import Frame, Numbers
from regretlab.models.live.gathering import gather
from regretlab.models.live.outline import Outline
from regretlab.models.live.pulse import Pulse
from regretlab.models.live.session import Session
from regretlab.models.live.turn import seat_key
from regretlab.models.scenarios.views import VIEW_KEYS

#: It looks for a new wish about this often.
_SLICE_SECONDS = 0.005
_SECONDS_BETWEEN_ANSWERS = 0.010
_SECONDS_BETWEEN_REPORTS = 0.05
_LONGEST_STRIDE = 50
#: Every view but the scenes, for each of which a policy must think once more.
PLOTS = frozenset(VIEW_KEYS) - {"scene"}


@dataclass(frozen=True)
class Wish:
    """What the window wants. Each wish replaces the one before."""

    #: Every answer carries it, so that the window can drop those that come too late.
    number: int
    #: The round to stand at, or None to go on from wherever the simulation is.
    round: int | None = None
    #: During play, the round to play on to. A wish with neither round only stops the work.
    until: int | None = None
    views: frozenset[str] = PLOTS
    #: It is sent only when it has changed, since a scenario can be large.
    outline: Outline | None = None
    #: Whether the outline is of another scenario, and not an edit of the last.
    opened: bool = False
    #: The latest round that the user has seen, which decides whether an edit leaves an old future.
    seen: int = 0
    forget_old_future: bool = False


@dataclass(frozen=True)
class Answer:
    number: int
    numbers: Numbers
    #: Why a user's policy cannot play the next round, if it cannot.
    fault: str = ""


@dataclass(frozen=True)
class Underway:
    """Long work goes on."""

    number: int
    share: float
    #: The round that every policy has reached.
    reached: int


Message: TypeAlias = Answer | Underway


class Simulator:
    def __init__(self, pulse: Pulse | None = None) -> None:
        self._pulse = pulse
        self._wish, self._owes_answer = Wish(0), False
        self._backlog, self._last_word, self._round_seconds = 0, 0.0, 1.0

    @property
    def busy(self) -> bool:
        """During play it goes on after answering, unless a round is too dear to take back."""
        until, cheap = self._wish.until, self._round_seconds < _SLICE_SECONDS
        return self._owes_answer or (until is not None and cheap and self._session.round < until)

    def take(self, wish: Wish) -> None:
        self._wish, self._owes_answer = wish, (wish.round, wish.until) != (None, None)
        if wish.outline:
            self._adopt(wish.outline, wish)
        if wish.forget_old_future:
            self._session.old_future = None
        if wish.round is not None:
            self._session.fault = None
            self._follow_the_focus(wish.views)
            self._session.seek(wish.round)
            self._backlog, self._last_word = self._session.backlog, perf_counter()

    def work(self) -> Message | None:
        """Do a few milliseconds of work, or one round if that takes longer."""
        session, wish, began = self._session, self._wish, perf_counter()
        if session.backlog:
            session.work(lambda: perf_counter() > began + _SLICE_SECONDS)
        elif self._rounds_to_play:
            fitting = int(_SLICE_SECONDS / self._round_seconds)
            stride = min(max(fitting, 1), self._rounds_to_play, _LONGEST_STRIDE)
            session.play(stride)
            self._round_seconds = max(perf_counter() - began, 1e-6) / stride
        if session.fault:
            self._wish, self._owes_answer = Wish(wish.number, views=wish.views), True
        silent = perf_counter() - self._last_word
        if session.backlog:
            return self._underway() if silent > _SECONDS_BETWEEN_REPORTS else None
        if self._owes_answer and (not self._rounds_to_play or silent > _SECONDS_BETWEEN_ANSWERS):
            numbers = gather(session, self._outline, wish.views)
            self._owes_answer, self._last_word = False, perf_counter()
            return Answer(wish.number, numbers, str(session.fault or ""))
        return None

    @property
    def _rounds_to_play(self) -> int:
        return 0 if self._session.fault else max((self._wish.until or 0) - self._session.round, 0)

    def _underway(self) -> Underway:
        self._last_word, session = perf_counter(), self._session
        share = max(1 - session.backlog / max(self._backlog, 1), 0)
        return Underway(self._wish.number, share, min(lane.round for lane in session.lanes))

    def _adopt(self, outline: Outline, wish: Wish) -> None:
        self._outline, self._round_seconds = outline, 1.0
        if wish.opened:
            self._session = Session(outline.played, self._pulse)
        else:
            self._session.round = wish.round or 0
            self._session.adopt(outline.played, wish.seen)

    def _follow_the_focus(self, views: frozenset[str]) -> None:
        """Only the lanes whose history is drawn are replayed for another focus run."""
        outline = self._outline
        for place in (outline.watched, outline.offering("weighted"), *outline.staged(views)):
            if place is not None:
                self._session.lanes[place].follow(outline.focus)


def frame_at(outline: Outline, round: int, progress: Progress = unheard) -> Frame:
    """Play to a round in this process, with no window. Raises `ScenarioError`."""
    simulator = Simulator()
    views = PLOTS.union(map(seat_key, range(2)))
    simulator.take(Wish(0, round, views=views, outline=outline, opened=True))
    while not isinstance(message := simulator.work(), Answer):
        if message:
            progress(message.share)
    if message.fault:
        raise ScenarioError(message.fault)
    return Frame.of(message.numbers, outline)
