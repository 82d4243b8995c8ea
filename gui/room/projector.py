"""The two large pictures of a room: the code to scan, and what the class is doing."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from regretlab.gui.room.boards import draw_play, draw_taste, draw_vote
from regretlab.gui.room.host import Host
from regretlab.gui.scenes.drawn_view import DrawnView
from regretlab.gui.style import theme
from regretlab.gui.widgets.drawing.brush import LEFT, Brush, width_of
from regretlab.models.classroom.room.play import PlayBoard
from regretlab.models.classroom.room.taste import TasteBoard
from regretlab.models.classroom.room.vote import VoteBoard
from regretlab.models.scenes.words import counted

_NOBODY = (
    "Nobody has joined yet. Campus networks often keep devices apart. If phones cannot open the"
    " page, connect this computer and the phones to one hotspot, and choose that network. Also"
    " check that the firewall lets Regret Lab accept connections."
)


@lru_cache(maxsize=2)
def _modules(address: str) -> QImage:
    import segno  # It is seldom needed, so it is kept out of the start-up.

    rows = list(segno.make_qr(address, error="m").matrix_iter(border=3))
    pixels = bytes(0 if dark else 255 for row in rows for dark in row)
    return QImage(pixels, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()


class ScanCode(QWidget):
    """Black on white in either theme, as cameras expect."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.setMinimumSize(100, 100)
        self.setAccessibleName("The QR code of the room’s address")
        host.listening.connect(lambda _: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._host.address:
            image = _modules(self._host.address)
            side = min(self.width(), self.height()) // image.width() * image.width()
            place = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
            with QPainter(self) as painter:
                painter.drawImage(place, image)


class Projector(DrawnView):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        #: Whether the room has been open for a minute.
        self.has_waited = False
        self.setAccessibleName("What the class is doing")
        host.changed.connect(self.update)

    @property
    def least_size(self) -> tuple[int, int]:
        return 560, 330

    @property
    def has_a_picture(self) -> bool:
        return True

    def name_of(self, player: int) -> str:
        board = self._host.board
        return f"Player {player + 1}" if board.hides_names else board.names[player]

    def draw(self, brush: Brush, area: QRectF) -> None:
        board, area = self._host.board, area.adjusted(0, 6, 0, 0)
        match board.activity:
            case VoteBoard() as vote:
                draw_vote(brush, area, vote, len(board.names), board.phase == "running")
            case PlayBoard() as play:
                draw_play(brush, area, play, self.name_of, board.names)
            case TasteBoard() as taste:
                draw_taste(brush, area, taste)
            case _:
                self._draw_lobby(brush, area)

    def _draw_lobby(self, brush: Brush, area: QRectF) -> None:
        board = self._host.board
        if not board.names:
            text = (
                _NOBODY
                if self.has_waited
                else "Scan the code, or type the address, and pick a nickname."
            )
            brush.paragraph(area.adjusted(40, 0, -40, 0), text, size=21)
            return
        brush.text(
            area.x(),
            area.y() + 14,
            f"{counted(len(board.names), 'player')} here",
            size=22,
            bold=True,
            anchor=LEFT,
        )
        x, y = area.x(), area.y() + 40
        for player in list(board.names)[::-1]:  # The newest come first, to see that they are in.
            width = min(width_of(name := self.name_of(player)) + 20, area.width() / 2)
            if x + width > area.right():
                x, y = area.x(), y + 32
            if y + 26 > area.bottom():
                break
            brush.box(QRectF(x, y, width, 26), theme.SELECTION, radius=13)
            brush.text(x + width / 2, y + 13, name, room=width - 12)
            x += width + 6
