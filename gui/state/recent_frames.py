"""The frames that were shown last, so that stepping back through them needs no simulation."""

from regretlab.models.live.frame import Frame

_MOST_FRAMES = 200
_MOST_BYTES = 16_000_000


class RecentFrames:
    def __init__(self) -> None:
        #: By round, with each one's size. The oldest comes first.
        self._frames: dict[int, tuple[Frame, int]] = {}

    def add(self, frame: Frame, size: int) -> None:
        self._frames.pop(frame.round, None)
        self._frames[frame.round] = frame, size
        while len(self._frames) > _MOST_FRAMES or self._size > _MOST_BYTES:
            del self._frames[next(iter(self._frames))]

    def at(self, round: int) -> Frame | None:
        return self._frames[round][0] if round in self._frames else None

    def clear(self) -> None:
        self._frames.clear()

    @property
    def _size(self) -> int:
        return sum(size for _, size in self._frames.values())
