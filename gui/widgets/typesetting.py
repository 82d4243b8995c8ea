"""Lays out the formulas of `models.tex`. Single letters are set in italics, and words upright."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPolygonF

from regretlab.models.core.tex import parts_of


@dataclass(frozen=True)
class Box:
    width: float
    #: How far it reaches above and below the baseline.
    up: float
    down: float
    #: Takes the left end of the baseline.
    draw: Callable[[QPainter, float, float], None]


def typeset(tex: str, font: QFont) -> list[Box]:
    r"""One box for each part between \quad marks, where a line may break."""
    return [_row(iter(tokens), font) for tokens in parts_of(tex)]


def _row(tokens: Iterator[str], font: QFont) -> Box:
    boxes = []
    for token in tokens:
        if token == "}":
            break
        boxes.append(_atom(token, tokens, font))

    def draw(painter: QPainter, x: float, y: float) -> None:
        for box in boxes:
            box.draw(painter, x, y)
            x += box.width

    up, down = (max((getattr(b, side) for b in boxes), default=0) for side in ("up", "down"))
    return Box(sum(box.width for box in boxes), up, down, draw)


def _atom(token: str, tokens: Iterator[str], font: QFont) -> Box:
    def argument(scale: float = 1) -> Box:
        smaller = QFont(font)
        smaller.setPointSizeF(font.pointSizeF() * scale)
        return _atom(next(tokens), tokens, smaller)

    capital = QFontMetricsF(font).capHeight()
    match token:
        case "{":
            return _row(tokens, font)
        case r"\frac":
            return _fraction(argument(0.92), argument(0.92), capital)
        case r"\sqrt":
            return _root(argument(), capital)
        case r"\hat" | r"\bar":
            return _accented(argument(), 0.22 * capital if token == r"\hat" else 0, capital)
        case "^":
            return _raised(argument(0.75), 0.6 * capital)
        case "_":
            return _raised(argument(0.75), -0.3 * capital)
        case command if command.startswith("\\"):
            raise ValueError(f"{command} cannot be typeset")
    return _glyphs(token, font)


def _glyphs(text: str, font: QFont) -> Box:
    font = QFont(font)
    font.setItalic(len(text) == 1 and text.isalpha() and text != "Σ")
    metrics = QFontMetricsF(font)

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(font)
        painter.drawText(QPointF(x, y), text)

    capital = metrics.capHeight()
    return Box(metrics.horizontalAdvance(text), 1.12 * capital, 0.3 * capital, draw)


def _raised(box: Box, lift: float) -> Box:
    return Box(box.width, box.up + lift, box.down - lift, lambda p, x, y: box.draw(p, x, y - lift))


def _accented(box: Box, peak: float, capital: float) -> Box:
    def draw(painter: QPainter, x: float, y: float) -> None:
        box.draw(painter, x, y)
        middle, reach, top = x + 0.55 * box.width, 0.3 * box.width, y - box.up
        corners = [(middle - reach, top), (middle, top - peak), (middle + reach, top)]
        painter.drawPolyline(QPolygonF([QPointF(*corner) for corner in corners]))

    return Box(box.width, box.up + 0.25 * capital, box.down, draw)


def _fraction(above: Box, below: Box, capital: float) -> Box:
    width, bar, gap = max(above.width, below.width) + 0.6 * capital, 0.42 * capital, 0.2 * capital

    def draw(painter: QPainter, x: float, y: float) -> None:
        above.draw(painter, x + (width - above.width) / 2, y - bar - gap - above.down)
        below.draw(painter, x + (width - below.width) / 2, y - bar + gap + below.up)
        painter.drawLine(QLineF(x + 1, y - bar, x + width - 1, y - bar))

    up, down = bar + gap + above.down + above.up, gap - bar + below.up + below.down
    return Box(width, up, down, draw)


def _root(inside: Box, capital: float) -> Box:
    hook, up = capital, inside.up + 0.3 * capital

    def draw(painter: QPainter, x: float, y: float) -> None:
        knee = y + inside.down - 0.4 * (up + inside.down)
        corners = [
            (x, knee + 0.15 * hook),
            (x + 0.22 * hook, knee),
            (x + 0.52 * hook, y + inside.down),
            (x + hook, y - up + 1),
            (x + 1.25 * hook + inside.width, y - up + 1),
        ]
        painter.drawPolyline(QPolygonF([QPointF(*corner) for corner in corners]))
        inside.draw(painter, x + 1.15 * hook, y)

    return Box(1.35 * hook + inside.width, up, inside.down, draw)
