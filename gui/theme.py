"""Colours, pens and the style sheet. Colour means a policy; all else is grey or the accent."""

import qtawesome
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QApplication

PAPER = QColor("#ffffff")
DESK = QColor("#f2f3f5")
INK = QColor("#1f2430")
MUTED = QColor("#5d6572")
FAINT = QColor("#a9afb9")
RULE = QColor("#dfe2e7")
WASH = QColor("#eef0f4")
ACCENT = QColor("#2f3e5c")
SELECTION = QColor("#dde4f2")
ALARM = QColor("#9f1d1d")

#: Okabe and Ito's palette for colour-blind readers, with its yellow darkened to show on white.
_POLICY_COLOURS = [
    "#e69f00",
    "#cc79a7",
    "#0072b2",
    "#009e73",
    "#d55e00",
    "#56b4e9",
    "#8a7d00",
    "#222222",
]
_DASHES: list[list[float]] = [[5, 2], [1.5, 1.5], [], [], [7, 1.5, 1.5, 1.5], [9, 2], [3, 1.5], []]

_STYLE_SHEET = f"""
QToolBar {{ background: {PAPER.name()}; border: 0; border-bottom: 1px solid {RULE.name()};
    padding: 4px 6px; spacing: 4px; }}
QMenuBar {{ background: {PAPER.name()}; }}
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 5px; }}
QToolButton:hover, QToolButton:focus {{ background: {WASH.name()}; border-color: {RULE.name()}; }}
QToolButton:checked, QToolButton:pressed {{ background: {SELECTION.name()}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton[outlined="true"] {{ border-color: {FAINT.name()}; }}
QToolButton[popupMode="1"] {{ padding-right: 20px; }}
QToolButton::menu-button {{ border: 0; border-left: 1px solid {RULE.name()}; width: 18px; }}
QToolButton#primary {{ background: {ACCENT.name()}; color: {PAPER.name()}; font-weight: bold; }}
QToolButton#primary:disabled {{ background: {FAINT.name()}; }}
#card {{ background: {PAPER.name()}; border: 1px solid {RULE.name()}; border-radius: 6px; }}
#heading {{ font-weight: bold; }}
#note {{ color: {MUTED.name()}; }}
#alarm {{ color: {ALARM.name()}; }}
QTableView {{ border: 1px solid {RULE.name()}; border-radius: 4px; }}
QHeaderView::section {{ background: {PAPER.name()}; color: {MUTED.name()}; border: 0;
    border-bottom: 1px solid {RULE.name()}; padding: 2px 4px; }}
QSplitter::handle {{ background: {DESK.name()}; }}
"""


def apply(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Light)
    role = QPalette.ColorRole
    palette = QPalette(DESK, DESK)
    for roles, colour in [
        (
            (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText),
            INK,
        ),
        ((role.Base, role.ToolTipBase), PAPER),
        ((role.Highlight,), SELECTION),
        ((role.Accent, role.Link), ACCENT),
        ((role.PlaceholderText,), MUTED),
    ]:
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, FAINT)
    app.setPalette(palette)
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    app.setStyleSheet(_STYLE_SHEET)


def icon(name: str, colour: QColor = INK) -> QIcon:
    """One of the Material Design icons."""
    drawn: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=FAINT)
    return drawn


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def policy_colour(place: int) -> QColor:
    return QColor(_POLICY_COLOURS[place % len(_POLICY_COLOURS)])


def policy_ink(place: int) -> QColor:
    """The policy's colour, dark enough for text."""
    return policy_colour(place).darker(135)


def policy_pen(place: int, width: float) -> QPen:
    """When the colours come round again, the dashes have moved on."""
    pen = QPen(policy_colour(place), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes := _DASHES[(place + place // len(_DASHES)) % len(_DASHES)]:
        pen.setDashPattern(dashes)
    return pen


def swatch(place: int) -> QPixmap:
    """A short piece of the policy's line."""
    pixmap = QPixmap(48, 28)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        pen = policy_pen(place, 4)
        pen.setDashPattern([length / 2 for length in pen.dashPattern()])
        painter.setPen(pen)
        painter.drawLine(QPointF(0, 7), QPointF(24, 7))
    return pixmap
