"""Owns the timer: moves the session on within a time budget, then tells the views once."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf, log

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from regretlab.models.live.games import player_of
from regretlab.models.live.lane import Lane
from regretlab.models.live.session import Session
from regretlab.models.scenarios.scenario import Scenario

#: Rounds a second.
SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, inf)

_TICK_MS = 16
#: The simulation gets what painting leaves of a frame, and never less than the floor.
_FRAME_SECONDS = 0.024
_FULL_SPEED_FRAME_SECONDS = 0.025
_LEAST_PLAY_SECONDS = 0.008
_SECONDS_TO_READ = 0.15
#: Nothing is drawn while catching up, so a tick can work for longer.
_CATCH_UP_BUDGET = 0.05
_USUAL_SECONDS = 25
#: The most rounds that one policy plays before the next has its turn.
_LONGEST_STRIDE = 20


def _deadline(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def _nearest_speed(rounds: int, seconds: float) -> int:
    return min(range(len(SPEEDS)), key=lambda i: abs(log(SPEEDS[i] * seconds / max(rounds, 1))))


class Controller(QObject):
    #: Another scenario was opened.
    opened = Signal()
    #: The scenario was opened or edited, or another policy or run was selected.
    rearranged = Signal()
    #: Every lane stands at the session's round. Only now may a view read them.
    moved = Signal()
    #: Follows `moved`, but during fast play only as often as digits can be read.
    legible = Signal()
    #: Lanes are catching up, and this share of the work is done.
    progressed = Signal(float)
    #: Play began or ended, or its speed changed.
    pace_changed = Signal()
    #: A user's policy failed, and the session stands at the round before.
    faulted = Signal(str)

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.playing = False
        self._owed = 0.0
        self._last_tick = 0.0
        self._last_legible = 0.0
        self._painting = 0.0
        self._worked_until = 0.0
        self._backlog = 0
        self._round_seconds = inf
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._begin(Session(scenario))

    @property
    def scenario(self) -> Scenario:
        return self.session.scenario

    @property
    def settled(self) -> bool:
        return self.session.backlog == 0

    @property
    def at_end(self) -> bool:
        return self.session.round == self.scenario.last_round

    @property
    def idle(self) -> bool:
        """Whether the timer is off, so that the program uses no processor time."""
        return not self._timer.isActive()

    def open(self, scenario: Scenario) -> None:
        session = Session(scenario)
        self.pause()
        self._begin(session)
        self.announce()

    def announce(self) -> None:
        """Tell the views of a scenario that is new to them."""
        self.opened.emit()
        self.pace_changed.emit()
        self._rearrange()

    def adopt(self, scenario: Scenario, round: int | None = None) -> None:
        """Go on under an edited scenario, at `round` or else where the session stands."""
        self.session.adopt(scenario)
        if round is not None:
            self.session.seek(round)
        self._rearrange()

    def select(self, lane: Lane) -> None:
        if lane is not self.session.selected:
            self.session.watch(lane, self.session.focus)
            self._rearrange()

    def select_next(self) -> None:
        lanes, selected = self.session.shown, self.session.selected
        if lanes:
            self.select(lanes[(lanes.index(selected) + 1) % len(lanes) if selected in lanes else 0])

    def focus_on(self, run: int, lane: Lane | None = None) -> None:
        self.session.watch(lane or self.session.selected, run)
        self._rearrange()

    def reveal(self) -> None:
        self.secret = False
        self._rearrange()

    def play(self) -> None:
        if self.at_end:
            self.seek(0)
        self._owed, self._last_tick = 1.0, time.perf_counter()
        self._set_playing(not self.at_end)

    def pause(self) -> None:
        self._set_playing(False)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def seek(self, round: int) -> None:
        self.pause()
        self.session.seek(round)
        self._start_catching_up()

    def step(self, rounds: int) -> None:
        self.seek(self.session.round + rounds)

    def set_speed(self, place: int) -> None:
        """Choose among `SPEEDS`."""
        self.speed_place = min(max(place, 0), len(SPEEDS) - 1)
        self.pace_changed.emit()

    def pace(self, rounds: int, seconds: float) -> None:
        """Choose the speed at which so many rounds take about so long."""
        self.set_speed(_nearest_speed(rounds, seconds))

    def stop(self) -> None:
        """Drop all work, as the window closes."""
        self.playing = False
        self._timer.stop()

    def _begin(self, session: Session) -> None:
        self.session = session
        scenario = session.scenario
        player = player_of(scenario)
        #: Whether the true means are hidden, as they are until a person's game is revealed.
        self.secret = player is not None and scenario.last_round < scenario.rounds
        if player is not None:
            session.watch(session.lanes[player], 0)
        if scenario.last_round < scenario.rounds:  # an unfinished game goes on where it stopped
            session.seek(scenario.last_round)
        #: Play pauses on reaching this round.
        self.halt = 0
        # No signal may go out before `opened`: the views still hold the last scenario.
        self.speed_place = _nearest_speed(scenario.rounds, _USUAL_SECONDS)

    def _set_playing(self, playing: bool) -> None:
        if playing != self.playing:
            self.playing = playing
            self._set_timer()
            self.pace_changed.emit()
            if not playing and self.settled:
                self._show()

    def _set_timer(self) -> None:
        if not self.settled:
            self._timer.start(0)
        elif self.playing:
            self._timer.start(_TICK_MS)
        else:
            self._timer.stop()

    def _show(self) -> None:
        if fault := self.session.fault:
            self.session.fault = None
            self.pause()
            # Later, so that the notice of the edit that led here does not replace it.
            QTimer.singleShot(0, self, lambda: self.faulted.emit(str(fault)))
        self.moved.emit()
        now = time.perf_counter()
        if (
            not self.playing
            or self._every_round_shows
            or now > self._last_legible + _SECONDS_TO_READ
        ):
            self._last_legible = now
            self.legible.emit()

    @property
    def _every_round_shows(self) -> bool:
        return SPEEDS[self.speed_place] <= 10

    def _rearrange(self) -> None:
        self._round_seconds = inf
        self.rearranged.emit()
        self._start_catching_up()

    def _start_catching_up(self) -> None:
        self._backlog = self.session.backlog
        self._catch_up()

    @contextmanager
    def _rebuilt_on_error(self) -> Iterator[None]:
        """An error may leave a round half played, so the lanes replay up to the one before."""
        try:
            yield
        except Exception:
            self.playing = False
            self.session.start_over(max(min(lane.round for lane in self.session.lanes) - 1, 0))
            self._set_timer()
            self.pace_changed.emit()
            self.rearranged.emit()
            if self.settled:
                self._show()
            raise

    def _catch_up(self) -> None:
        with self._rebuilt_on_error():
            self.session.work(_deadline(_CATCH_UP_BUDGET))
        self._last_tick = time.perf_counter()
        self._set_timer()
        if self.settled:
            self._show()
        else:
            self.progressed.emit(max(1 - self.session.backlog / max(self._backlog, 1), 0))

    def _tick(self) -> None:
        if not self.settled:
            self._catch_up()
            return
        now, speed = time.perf_counter(), SPEEDS[self.speed_place]
        # Rounds that a slow frame could not fit are made up, but a long stall is forgiven.
        most = min(1 + speed / 4, self.scenario.rounds)
        self._owed = min(self._owed + (now - self._last_tick) * speed, most)
        self._last_tick = now
        self._painting += (min(now - self._worked_until, _FRAME_SECONDS) - self._painting) / 4
        frame = _FULL_SPEED_FRAME_SECONDS if speed == inf else _FRAME_SECONDS
        budget = max(frame - self._painting, _LEAST_PLAY_SECONDS)
        to_halt = self.halt - self.session.round
        rounds = min(self._owed, to_halt) if to_halt > 0 else self._owed
        with self._rebuilt_on_error():
            played = self._play_for(budget, int(rounds))
        self._worked_until = time.perf_counter()
        self._owed -= played
        if self.at_end or 0 < played == to_halt:
            self.pause()
        elif played or self.session.fault:
            self._show()

    def _play_for(self, seconds: float, rounds: int) -> int:
        """In strides that shrink as the time runs out, so that the last overshoots it little."""
        played, now = 0, time.perf_counter()
        end = now + seconds
        while played < rounds and now < end and not (self.at_end or self.session.fault):
            fitting = int(0.7 * (end - now) / self._round_seconds)
            stride = min(max(fitting, 1), rounds - played, _LONGEST_STRIDE)
            played += self.session.play(stride, stride=stride)
            began, now = now, time.perf_counter()
            self._round_seconds = max(now - began, 1e-6) / stride
        return played
