"""Watches the simulation from outside, and offers a way out of long work or of a user's fault."""

from functools import partial
from time import perf_counter

from PySide6.QtCore import QTimer, Signal

from regretlab.gui.state.controller import Controller
from regretlab.gui.widgets.strip import Strip
from regretlab.models.core.limits import MAX_SIMULATION_BYTES

_LOOK_MS = 200
#: Work that takes longer than this shows its progress, and can be stopped.
_LONG_SECONDS = 1.0
#: A user's policy that takes longer than this over one round may never return.
_STUCK_SECONDS = 2.0
_AFTERWARDS = "The others go on. To try it again, mend its file and press F5, or change a setting."


class Watchdog(Strip):
    #: The simulation had to be started again, and this says why.
    recovered = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.dismiss.hide()
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self._beats, self._last_beat, self._asked_at = 0, 0.0, 0.0
        self._policies = controller.outline.played.policies
        self._share: float | None = None
        self._just_restarted = False
        controller.asked.connect(self._start_looking)
        controller.progressed.connect(self._note_progress)
        controller.moved.connect(self._note_a_frame)
        controller.lost.connect(self._recover)

    def _start_looking(self) -> None:
        self._asked_at, self._share = perf_counter(), None
        if not self._timer.isActive():
            self._last_beat = self._asked_at
            self._timer.start()

    def _note_progress(self, share: float) -> None:
        self._share = share

    def _note_a_frame(self) -> None:
        self._share, self._just_restarted = None, False

    @property
    def _suspect(self) -> int | None:
        """The user's policy that ran last, if there is one."""
        pulse, policies = self._controller.link.pulse, self._controller.outline.played.policies
        ran = pulse.beats and pulse.place < len(policies) and policies[pulse.place].runs_own_code
        return pulse.place if ran else None

    def _look(self) -> None:
        controller, pulse, now = self._controller, self._controller.link.pulse, perf_counter()
        if pulse.beats != self._beats or not pulse.is_inside:
            self._beats, self._last_beat = pulse.beats, now
            self._policies = controller.outline.played.policies
        suspect = self._suspect
        if suspect is not None and controller.link.memory() > MAX_SIMULATION_BYTES:
            self._stop(suspect, f"took more than {MAX_SIMULATION_BYTES / 1e9:g} GB of memory")
        elif now > self._last_beat + _STUCK_SECONDS:
            if suspect is None or self._policies != controller.outline.played.policies:
                controller.start_afresh()  # The user may have removed or mended the culprit.
            else:
                self._offer_to_stop(suspect, now - self._last_beat)
        elif self._share is not None and now > self._asked_at + _LONG_SECONDS:
            text = f"Playing up to round {controller.round:,}… {self._share:.0%}"
            self.offer(text, "Stop here", controller.stop_catching_up)
        else:
            self.hide()
            if controller.idle and not pulse.is_inside:
                self._timer.stop()

    def _offer_to_stop(self, place: int, seconds: float) -> None:
        label = self._controller.scenario.policies[place].label
        self.offer(
            f"“{label}” has spent {seconds:.0f} seconds on round "
            f"{self._controller.link.pulse.round:,}. It may be in an endless loop.",
            "Stop it",
            partial(self._stop, place, "did not return"),
        )

    def _stop(self, place: int, what: str) -> None:
        controller = self._controller
        label, round = controller.scenario.policies[place].label, controller.link.pulse.round
        controller.start_afresh(stopping=place)
        self.hide()
        self.recovered.emit(f"“{label}” {what} in round {round:,}, and was stopped. {_AFTERWARDS}")

    def _recover(self, cause: str) -> None:
        if self._controller.link.pulse.is_inside and (place := self._suspect) is not None:
            self._stop(place, "brought Python down")
        elif self._just_restarted:
            self._controller.give_up()
            self.recovered.emit(f"The simulation stopped again. Your work is safe, but {cause}")
        else:
            self._just_restarted = True
            self._controller.start_afresh()
            self.recovered.emit(f"The simulation was started again, with nothing lost: {cause}")
