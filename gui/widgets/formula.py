"""Widgets that show a formula, as large as their width allows."""

from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from regretlab.gui.style import theme
from regretlab.gui.widgets.typesetting import Box, typeset


class Formula(QWidget):
    """On one line of fixed height, so that a new formula moves nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.tex = ""
        self._times = 1.0
        self._parts: list[Box] = []
        theme.follow(self, self._set)

    def show_tex(self, tex: str, times: float = 1) -> None:
        if (tex, times) != (self.tex, self._times):
            self.tex, self._times = tex, times
            self.setAccessibleName(tex)
            self._set()

    def lines_in(self, width: int) -> list[list[Box]]:
        return [self._parts] if self._parts else []

    def fit(self) -> None:
        self.setFixedHeight(theme.lines(3.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        lines = self.lines_in(self.width())
        if not lines:
            return
        height = self._height_of(lines)
        scale = min(self._shrinkage(lines, self.width()), self.height() / height)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.INK, 1.1 * theme.look.scale))
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(scale, scale)
            y = theme.lines(0.2) - height / 2
            for line in lines:
                x, y = -self._width_of(line) / 2, y + max(part.up for part in line)
                for part in line:
                    part.draw(painter, x, y)
                    x += part.width + theme.digits(3)
                y += max(part.down for part in line) + theme.lines(0.4)

    def _set(self) -> None:
        font = QFont(["Cambria", "STIX Two Text", "DejaVu Serif"])
        font.setStyleHint(QFont.StyleHint.Serif)
        font.setPointSizeF(theme.font(1.2 * self._times).pointSizeF())
        self._parts = typeset(self.tex, font) if self.tex else []
        self.fit()
        self.update()

    def _shrinkage(self, lines: list[list[Box]], width: int) -> float:
        return min(1, width / (max(map(self._width_of, lines), default=0) + 4))

    @staticmethod
    def _width_of(line: list[Box]) -> float:
        return sum(part.width for part in line) + theme.digits(3) * (len(line) - 1)

    @staticmethod
    def _height_of(lines: list[list[Box]]) -> float:
        return sum(
            max(p.up for p in line) + max(p.down for p in line) + theme.lines(0.4) for line in lines
        )


class WrappedFormula(Formula):
    """On as many lines as it needs."""

    def lines_in(self, width: int) -> list[list[Box]]:
        lines: list[list[Box]] = []
        for part in self._parts:
            if lines and self._width_of([*lines[-1], part]) < width:
                lines[-1].append(part)
            else:
                lines.append([part])
        return lines

    def fit(self) -> None:
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.updateGeometry()

    def heightForWidth(self, width: int) -> int:
        lines = self.lines_in(width)
        return round(self._height_of(lines) * self._shrinkage(lines, width))
