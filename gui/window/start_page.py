"""The start page: recent files, lessons and ready scenarios, each as a picture with a line."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QLabel, QScrollArea, QWidget

from regretlab.gui.scenes import emblem
from regretlab.gui.scenes.drawing.brush import Brush
from regretlab.gui.state.document import Document
from regretlab.gui.style import theme
from regretlab.gui.style.plain_text import tooltip
from regretlab.gui.widgets.labels import label
from regretlab.models import Scenario, ScenarioError
from regretlab.models.core.toml_text import read_table
from regretlab.resources import ready_lessons, scenarios_by_topic

#: A larger file is listed by its name alone, so that the page opens at once.
_MOST_BYTES_READ = 50_000


class Card(QAbstractButton):
    def __init__(self, title: str, line: str, scenario: Scenario | None) -> None:
        super().__init__()
        self.title, self.line, self._scenario = title, line, scenario
        self.setAccessibleName(title)
        self.setAccessibleDescription(line)
        self.setToolTip(tooltip(line))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        theme.follow(self, lambda: self.setFixedHeight(theme.scaled(96) + theme.lines(4.6)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            brush, top = Brush(painter), theme.scaled(92)
            rim = theme.ACCENT if self.hasFocus() or self.underMouse() else theme.RULE
            brush.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.PAPER, rim, 8, 1.5)
            scale = min(self.width() / emblem.WIDTH, top / emblem.HEIGHT)
            with brush.placed((self.width() - emblem.WIDTH * scale) / 2, 2, scale):
                emblem.draw_emblem(brush, self._scenario)
            area = QRect(10, top + 4, self.width() - 20, theme.lines(1.2))
            painter.setFont(theme.font(bold=True))
            painter.setPen(theme.INK)
            title = painter.fontMetrics().elidedText(
                self.title, Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, title)
            painter.setFont(theme.font(0.93))
            painter.setPen(theme.MUTED)
            area = QRect(10, area.bottom(), area.width(), 3 * painter.fontMetrics().lineSpacing())
            wrap, words, line = Qt.TextFlag.TextWordWrap, self.line.split(), self.line
            while painter.boundingRect(area, wrap, line).height() > area.height() and words.pop():
                line = f"{' '.join(words)}…"
            painter.drawText(area, wrap, line)


def _glance(path: Path) -> tuple[str, str, Scenario | None]:
    """A file's title, its first sentence and a scenario to picture it by. No data file is read."""
    try:
        table: dict[str, Any] = read_table(path) if path.stat().st_size < _MOST_BYTES_READ else {}
    except (OSError, ScenarioError):
        return path.name, "This file cannot be read now.", None
    title, line = str(table.get("title", "")), str(table.get("notes", "")).partition(". ")[0][:300]
    steps = table.get("steps", [{"scenario": table}])
    try:
        shown = next(step["scenario"] for step in steps if "scenario" in step)
        reads_data = "'path'" in str(shown)
        scenario = None if reads_data else Scenario.from_dict(shown)
    except (ScenarioError, StopIteration, TypeError):
        scenario = None
    return title, line and f"{line.removesuffix('.')}.", scenario


class StartPage(QScrollArea):
    #: The user chose a file, and so wants the page to go.
    chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._document, self._columns = document, 0
        self.sections: list[tuple[QLabel, list[Card]]] = []
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def fill(self) -> None:
        """It is made when it is wanted, which keeps the files out of the start-up."""
        ready = [path for paths in scenarios_by_topic().values() for path in paths]
        groups: list[tuple[str, list[Path], Callable[[int, Path, str], str]]] = [
            ("Recent files", self._document.recent, lambda _, path, __: path.name),
            ("Lessons", ready_lessons(), lambda number, _, title: f"{number}. {title}"),
            ("Ready scenarios", ready, lambda _, __, title: title),
        ]
        self.sections = []
        for heading, paths, name in groups:
            cards = []
            for number, path in enumerate(paths, 1):
                title, line, scenario = _glance(path)
                cards.append(
                    Card(name(number, path, title), line or title or str(path.parent), scenario)
                )
                cards[-1].clicked.connect(lambda _=False, path=path: self._open(path))
            if cards:
                self.sections.append((label(heading, "heading"), cards))
        self._grid = QGridLayout(sheet := QWidget())
        self._grid.setContentsMargins(18, 8, 18, 18)
        self._grid.setSpacing(10)
        self.setWidget(sheet)
        self._columns = 0
        self._lay_out()

    def _open(self, path: Path) -> None:
        self.chosen.emit()
        self._document.open(path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        columns, row = max(self.width() // theme.digits(29), 1), 0
        if columns == self._columns or not self.sections:
            return
        for column in range(max(columns, self._columns)):
            self._grid.setColumnStretch(column, column < columns)
        self._columns = columns
        for heading, cards in self.sections:
            heading.setFont(theme.font(1.3, bold=True))
            heading.setContentsMargins(0, 10, 0, 0)
            self._grid.addWidget(heading, row, 0, 1, columns)
            for place, card in enumerate(cards):
                self._grid.addWidget(card, row + 1 + place // columns, place % columns)
            row += 2 + (len(cards) - 1) // columns
