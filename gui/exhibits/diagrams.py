"""A table and a loop, drawn as large as they fit."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from regretlab.gui import theme
from regretlab.gui.exhibits.base import E, ExhibitPlot
from regretlab.gui.plots.sheet import Sheet
from regretlab.models.exhibits.diagrams import Loop, Table

_LARGEST = 1.6


class _Diagram(ExhibitPlot[E]):
    def gather(self) -> None:
        for side in ("left", "bottom"):
            self.canvas.getAxis(side).hide()

    @staticmethod
    def enlarge(sheet: Sheet, width: float, height: float) -> tuple[float, float]:
        """Scale the sheet so that this much just fits, and give its new width and height."""
        times = min(sheet.width / width, sheet.height / height, _LARGEST)
        sheet.painter.scale(times, times)
        return sheet.width / times, sheet.height / times


class TableDiagram(_Diagram[Table]):
    def gather(self) -> None:
        super().gather()
        rows = (self.exhibit.columns, *self.exhibit.rows)
        self.setAccessibleDescription(". ".join(", ".join(row) for row in rows))

    def draw(self, sheet: Sheet) -> None:
        rows = [self.exhibit.columns, *self.exhibit.rows]
        widths = np.array(
            [
                max(sheet.text_width(cell, bold=not place) for cell in column) + 16
                for place, column in enumerate(zip(*rows, strict=True))
            ]
        )
        width, height = self.enlarge(sheet, widths.sum(), 1.5 * sheet.line_height * len(rows))
        lefts = 8 + np.cumsum([0, *widths[:-1]]) * width / widths.sum()
        pitch = min(height / len(rows), 3 * sheet.line_height)
        for place, row in enumerate(rows):
            top = (height - pitch * len(rows)) / 2 + place * pitch
            if self.told and place and row[0] in self.exhibit.highlight:
                sheet.box(0, top, width, top + pitch, theme.SELECTION)
            if place:
                sheet.line(0, top, width, top, theme.RULE)
            for column, (left, cell) in enumerate(zip(lefts, row, strict=True)):
                ink = theme.INK if place else theme.MUTED
                sheet.text(left, top + pitch / 2, cell, ink, bold=bool(place) and not column)


class LoopDiagram(_Diagram[Loop]):
    def gather(self) -> None:
        super().gather()
        self.setAccessibleDescription(". ".join(": ".join(s) for s in self.exhibit.stages))

    def draw(self, sheet: Sheet) -> None:
        stages, line = self.exhibit.stages, sheet.line_height
        wide = max(sheet.text_width(text, bold=True) for stage in stages for text in stage) + line
        tall, gap = 4.2 * line, 3 * line
        width, height = self.enlarge(sheet, 2 * wide + gap + 8, 2 * tall + gap + 8)
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        centres = np.array([width, height]) / 2 + corners * np.array([wide + gap, tall + gap]) / 2
        for place, ((title, text), (x, y)) in enumerate(zip(stages, centres, strict=True)):
            way = (corners[(place + 1) % 4] - corners[place]) / 2
            tail = centres[place] + way * (np.array([wide, tall]) / 2 + 6)
            tip = tail + way * (gap - 12)
            pen = QPen(theme.ACCENT, 3, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            barbs = [tip - 8 * way + side * way[::-1] for side in (7, -7)]
            for points in ([tail, tip], [barbs[0], tip, barbs[1]]):
                sheet.trace(np.array(points)[:, 0], np.array(points)[:, 1], pen)
            sheet.painter.setPen(Qt.PenStyle.NoPen)
            sheet.painter.setBrush(theme.SELECTION)
            sheet.painter.drawRoundedRect(QRectF(x - wide / 2, y - tall / 2, wide, tall), 8, 8)
            sheet.text(x, y - 0.65 * line, title, anchor="middle", bold=True)
            sheet.text(x, y + 0.65 * line, text, anchor="middle")
