"""A table and a loop, drawn as large as they fit."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from regretlab.gui.lessons.exhibits.base import E, ExhibitPlot
from regretlab.gui.plots.canvas.paper import Paper
from regretlab.gui.style import theme
from regretlab.models.lessons.exhibits.diagrams import Loop, TableExhibit

_LARGEST = 1.6


class _Diagram(ExhibitPlot[E]):
    def gather(self) -> None:
        for side in ("left", "bottom"):
            self.canvas.getAxis(side).hide()

    @staticmethod
    def enlarge(paper: Paper, width: float, height: float) -> tuple[float, float]:
        """Scale the paper so that this much just fits, and give its new width and height."""
        times = min(paper.width / width, paper.height / height, _LARGEST)
        paper.painter.scale(times, times)
        return paper.width / times, paper.height / times


class TableDiagram(_Diagram[TableExhibit]):
    def gather(self) -> None:
        super().gather()
        rows = (self.exhibit.columns, *self.exhibit.rows)
        self.setAccessibleDescription(". ".join(", ".join(row) for row in rows))

    def draw(self, paper: Paper) -> None:
        rows = [self.exhibit.columns, *self.exhibit.rows]
        widths = np.array(
            [
                max(paper.text_width(cell, bold=not place) for cell in column) + 16
                for place, column in enumerate(zip(*rows, strict=True))
            ]
        )
        width, height = self.enlarge(paper, widths.sum(), 1.5 * paper.line_height * len(rows))
        lefts = 8 + np.cumsum([0, *widths[:-1]]) * width / widths.sum()
        pitch = min(height / len(rows), 3 * paper.line_height)
        for place, row in enumerate(rows):
            top = (height - pitch * len(rows)) / 2 + place * pitch
            if self.told and place and row[0] in self.exhibit.highlight:
                paper.box(0, top, width, top + pitch, theme.SELECTION)
            if place:
                paper.line(0, top, width, top, theme.RULE)
            for column, (left, cell) in enumerate(zip(lefts, row, strict=True)):
                ink = theme.INK if place else theme.MUTED
                paper.text(left, top + pitch / 2, cell, ink, bold=bool(place) and not column)


class LoopDiagram(_Diagram[Loop]):
    def gather(self) -> None:
        super().gather()
        self.setAccessibleDescription(". ".join(": ".join(s) for s in self.exhibit.stages))

    def draw(self, paper: Paper) -> None:
        stages, line = self.exhibit.stages, paper.line_height
        wide = max(paper.text_width(text, bold=True) for stage in stages for text in stage) + line
        tall, gap = 4.2 * line, 3 * line
        width, height = self.enlarge(paper, 2 * wide + gap + 8, 2 * tall + gap + 8)
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        centres = np.array([width, height]) / 2 + corners * np.array([wide + gap, tall + gap]) / 2
        for place, ((title, text), (x, y)) in enumerate(zip(stages, centres, strict=True)):
            way = (corners[(place + 1) % 4] - corners[place]) / 2
            tail = centres[place] + way * (np.array([wide, tall]) / 2 + 6)
            tip = tail + way * (gap - 12)
            pen = QPen(theme.ACCENT, 3, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            barbs = [tip - 8 * way + side * way[::-1] for side in (7, -7)]
            for points in ([tail, tip], [barbs[0], tip, barbs[1]]):
                paper.trace(np.array(points)[:, 0], np.array(points)[:, 1], pen)
            paper.painter.setPen(Qt.PenStyle.NoPen)
            paper.painter.setBrush(theme.SELECTION)
            paper.painter.drawRoundedRect(QRectF(x - wide / 2, y - tall / 2, wide, tall), 8, 8)
            paper.text(x, y - 0.65 * line, title, anchor="middle", bold=True)
            paper.text(x, y + 0.65 * line, text, anchor="middle")
