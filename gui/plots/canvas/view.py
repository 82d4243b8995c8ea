"""What a pane needs from the thing that it shows."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from regretlab.gui.state.controller import Controller
from regretlab.models.live.lane import Lane
from regretlab.models.live.session import Session


class View(QWidget):
    """Reads the session in `refresh` only. It may be painted while the lanes are catching up."""

    #: Asks the pane to show the view with this key.
    wants = Signal(str)
    #: It has refreshed itself at a new size, which may have changed its caption.
    refitted = Signal()
    double_clicked = Signal()
    #: Whether it shows only text, which need not change faster than it can be read.
    is_text = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        #: The key under which the view was chosen. One class may serve several.
        self.key = ""
        #: A few words beside the title, on whose numbers these are.
        self.caption = ""
        #: Widgets for the right end of the pane's header.
        self.controls: list[QWidget] = []

    @property
    def session(self) -> Session:
        return self.controller.session

    def legend(self) -> list[tuple[str, int]]:
        """The labels and colours that a figure must add, having no table of policies beside it."""
        return []

    def twin(self) -> "View":
        """A new view of the same thing, with the same options, to be drawn at another size."""
        twin = type(self)(self.controller)
        twin.key = self.key
        twin.rearrange()
        return twin

    def paint_figure(self, painter: QPainter) -> None:
        """Draw at the painter's origin. A plot does so in lines; widgets can only give pixels."""
        image = QImage(self.size() * 3, QImage.Format.Format_ARGB32)
        image.setDevicePixelRatio(3)
        image.fill(0)
        self.render(image, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        painter.drawImage(self.rect(), image)

    def reset_options(self) -> None:
        """Go back to the usual look, as another scenario opens."""

    def rearrange(self) -> None:
        """Catch up with a new scenario, selection or key. `refresh` follows."""

    def refresh(self) -> None:
        """Take in the session's present round."""
        raise NotImplementedError

    def whose(self, lane: Lane) -> str:
        run = f", run {self.session.focus + 1:,}" if lane.runs > 1 else ""
        states = self.session.scenario.task.structure.states
        state = f", {states[lane.state_of(self.session.focus)]}" if states else ""
        return lane.settings.label + run + state

    def over_runs(self) -> str:
        runs = self.session.scenario.runs
        return f"mean of {runs:,} runs" if runs > 1 else "one run"
