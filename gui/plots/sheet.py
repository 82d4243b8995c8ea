"""Drawing in pixels on a plot's data area."""

from typing import Literal, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from regretlab.gui import theme
from regretlab.models.arrays import Floats

Place = TypeVar("Place", float, Floats)
_SMOOTH = QPainter.RenderHint.Antialiasing


def _polygon(xs: Floats, ys: Floats) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(len(xs))
    corners = pg.functions.ndarray_from_qpolygonf(polygon)
    corners[:, 0], corners[:, 1] = xs, ys
    return polygon


class Sheet:
    """`x` and `y` turn data into pixels. Every other method takes pixels."""

    def __init__(self, painter: QPainter, box: pg.ViewBox, font: QFont) -> None:
        self.painter = painter
        self.width: float = box.width()
        self.height: float = box.height()
        (self._left, self._right), (bottom, top) = box.viewRange()
        self._top, self._bottom = (bottom, top) if box.yInverted() else (top, bottom)
        self._font = font
        painter.setFont(font)
        self.line_height = painter.fontMetrics().height()

    def x(self, value: Place) -> Place:
        pixels: Place = (value - self._left) * (self.width / (self._right - self._left))
        return pixels

    def y(self, value: Place) -> Place:
        pixels: Place = (value - self._top) * (self.height / (self._bottom - self._top))
        return pixels

    def line(
        self, x0: float, y0: float, x1: float, y1: float, pen: QColor | QPen, width: float = 1
    ) -> None:
        self.painter.setRenderHint(_SMOOTH, False)
        if isinstance(pen, QColor):
            pen = QPen(pen, width, c=Qt.PenCapStyle.FlatCap)
        self.painter.setPen(pen)
        self.painter.drawLine(QLineF(x0, y0, x1, y1))

    def box(self, x0: float, y0: float, x1: float, y1: float, colour: QColor) -> None:
        self.painter.setRenderHint(_SMOOTH, False)
        self.painter.fillRect(QRectF(QPointF(x0, y0), QPointF(x1, y1)).normalized(), colour)

    def fill(self, xs: Floats, tops: Floats, bottoms: Floats | float, colour: QColor) -> None:
        """The area between two outlines. Antialiasing it would cost more than the whole frame."""
        self.painter.setRenderHint(_SMOOTH, False)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        if isinstance(bottoms, np.ndarray):
            back_xs, back_ys = xs[::-1], bottoms[::-1]
        else:
            back_xs, back_ys = xs[[-1, 0]], np.full(2, bottoms)
        self.painter.drawPolygon(_polygon(np.append(xs, back_xs), np.append(tops, back_ys)))

    def trace(self, xs: Floats, ys: Floats, pen: QPen) -> None:
        self.painter.setRenderHint(_SMOOTH, True)
        self.painter.setPen(pen)
        self.painter.drawPolyline(_polygon(xs, ys))

    def dot(
        self, x: float, y: float, radius: float, fill: QColor | None, rim: QColor | None = None
    ) -> None:
        self._shape_style(fill, rim)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def dots(self, xs: Floats, ys: Floats, radius: float, colour: QColor) -> None:
        self.painter.setRenderHint(_SMOOTH, len(xs) <= 250)
        cap = Qt.PenCapStyle.RoundCap if len(xs) <= 250 else Qt.PenCapStyle.SquareCap
        self.painter.setPen(QPen(colour, 2 * radius, c=cap))
        self.painter.drawPoints(_polygon(xs, ys))

    def triangle(self, x: float, y: float, size: float, colour: QColor, up: bool = True) -> None:
        self._shape_style(colour, None)
        tip = -size if up else size
        xs, ys = np.array([-size, size, 0]), np.array([-tip, -tip, tip]) * 0.8
        self.painter.drawPolygon(_polygon(x + xs, y + ys))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: QColor = theme.INK,
        anchor: Literal["left", "middle", "right"] = "left",
        bold: bool = False,
        room: float | None = None,
        backing: bool = False,
    ) -> None:
        """One line centred on `y`, cut short to fit `room`."""
        font = QFont(self._font)
        font.setBold(bold)
        self.painter.setFont(font)
        metrics = self.painter.fontMetrics()
        if room is not None:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room))
        width = metrics.horizontalAdvance(text)
        left = x - width * {"left": 0, "middle": 0.5, "right": 1}[anchor]
        if backing:
            half = self.line_height / 2
            self.box(left - 2, y - half, left + width + 2, y + half, theme.faded(theme.PAPER, 0.85))
        self.painter.setPen(colour)
        self.painter.drawText(QPointF(left, y + metrics.capHeight() / 2), text)
        self.painter.setFont(self._font)

    def text_width(self, text: str) -> int:
        return self.painter.fontMetrics().horizontalAdvance(text)

    def _shape_style(self, fill: QColor | None, rim: QColor | None) -> None:
        self.painter.setRenderHint(_SMOOTH, True)
        self.painter.setPen(QPen(rim, 2) if rim else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)
