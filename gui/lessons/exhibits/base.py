"""A plot of an exhibit, which needs no frame."""

from typing import Generic, TypeVar

from PySide6.QtCore import Signal

from regretlab.gui.plots.canvas.plot import Plot
from regretlab.gui.plots.canvas.rows import RowPlot
from regretlab.models.lessons.exhibits.base import Exhibit

E = TypeVar("E", bound=Exhibit)


class ExhibitPlot(Plot, Generic[E]):
    #: The learner has dragged these settings to new values.
    edited = Signal(dict)
    exhibit: E
    #: Whether the step has been explained, so that the answer may show.
    told = False


class ExhibitRows(ExhibitPlot[E], RowPlot):
    pass
