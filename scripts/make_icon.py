"""Draw the program's icon: regret that climbs straight, and regret that bends.

uv run python scripts/make_icon.py
"""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

SIDE = 512


def main() -> None:
    image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(SIDE / 100, SIDE / 100)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#2f3e5c"))
        painter.drawRoundedRect(QRectF(5, 5, 90, 90), 20, 20)
        origin = QPointF(22, 77)
        straight, bent = QPainterPath(origin), QPainterPath(origin)
        straight.lineTo(66, 22)
        bent.cubicTo(34, 62, 44, 57, 79, 55)
        for path, colour in ((straight, "#f0b030"), (bent, "#ffffff")):
            painter.strokePath(path, QPen(QColor(colour), 8, c=Qt.PenCapStyle.RoundCap))
    image.save(str(Path(__file__).parents[1] / "resources" / "icon.png"))


if __name__ == "__main__":
    main()
