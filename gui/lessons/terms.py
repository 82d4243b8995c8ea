"""Prose in which each term of the course gives its meaning, and the list of all of them."""

import re
from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QFocusEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QTextBrowser,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from regretlab.gui.style import theme
from regretlab.gui.style.plain_text import tooltip
from regretlab.models.lessons.glossary import glossary, with_terms


def markup(prose: str, gap: int, links: bool = True) -> str:
    """All is escaped, so a lesson can hold no image or link of its own. **Bold** has a meaning."""
    style = f"color: {theme.INK.name()}; text-decoration-color: {theme.FAINT.name()}"
    text = "".join(
        f'<a href="{escape(term)}" style="{style}">{escape(piece)}</a>' if term else escape(piece)
        for piece, term in (with_terms(prose) if links else [(prose, None)])
    )
    return "".join(
        f'<p style="margin: {gap if place else 0}px 0 0 0">{paragraph}</p>'
        for place, paragraph in enumerate(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", text).splitlines())
    )


class Prose(QLabel):
    """The pointer, or Tab, brings up the meaning of a term."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.LinksAccessibleByMouse | flag.LinksAccessibleByKeyboard)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkHovered.connect(lambda term: self._explain(term, QCursor.pos()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._explain_the_selection()

    def focusNextPrevChild(self, next: bool) -> bool:
        moved = super().focusNextPrevChild(next)
        self._explain_the_selection()
        return moved

    def _explain_the_selection(self) -> None:
        terms = [term for _, term in with_terms(self.selectedText()) if term and self.hasFocus()]
        self._explain("".join(terms[:1]), self.mapToGlobal(self.rect().bottomLeft()))

    def _explain(self, term: str, place: QPoint) -> None:
        meaning = f"{term}: {glossary()[term]}" if term in glossary() else ""
        self.setAccessibleDescription(meaning)
        QToolTip.showText(place, tooltip(meaning), self)


def show_glossary(window: QWidget) -> None:
    sheet, text = QDialog(window), QTextBrowser()
    sheet.setWindowTitle("Glossary")
    text.setAccessibleName("Glossary")
    rows = (
        f"<tr><td><b>{escape(term)}</b></td><td>{escape(meaning)}</td></tr>"
        for term, meaning in glossary().items()
    )
    text.setHtml(f'<table cellpadding="4">{"".join(rows)}</table>')
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(sheet.reject)
    column = QVBoxLayout(sheet)
    column.addWidget(text)
    column.addWidget(buttons)
    sheet.resize(theme.digits(90), min(theme.lines(36), window.screen().availableSize().height()))
    sheet.finished.connect(sheet.deleteLater)
    sheet.show()
