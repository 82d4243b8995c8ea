"""The two ways in which a window reaches a `Simulator`: in another process, or in its own."""

import gc
import multiprocessing
import pickle
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any

from regretlab.models.core.processes import become_child, memory_of, why_it_ended
from regretlab.models.live.pulse import Pulse
from regretlab.models.live.simulator import Message, Simulator, Wish


@dataclass(frozen=True)
class Broken:
    """The simulator met an error of our own, and is of no further use."""

    details: str


@dataclass(frozen=True)
class Ended:
    """The simulation's process has gone. `cause` is a clause that follows a colon."""

    cause: str


class Link:
    """A simulator in this process. It suits tests, but a user's code can hang its owner."""

    is_apart = False

    def __init__(self) -> None:
        #: Is called, perhaps from another thread, when `receive` has something to do.
        self.wake: Callable[[], object] = lambda: None
        self.restart()

    def restart(self) -> None:
        """Start again with a simulator that knows nothing."""
        self.pulse = Pulse()
        self._simulator, self._wishes = Simulator(self.pulse), deque[Wish]()

    def send(self, wish: Wish) -> None:
        """It never waits."""
        self._wishes.append(wish)
        self.wake()

    def receive(self) -> list[tuple[Message | Broken | Ended, int]]:
        """What has come, each with its size in bytes if that is known."""
        try:
            while self._wishes:
                self._simulator.take(self._wishes.popleft())
            message = self._simulator.work() if self._simulator.busy else None
        except Exception:
            return [(Broken(traceback.format_exc()), 0)]
        if self._simulator.busy:
            self.wake()
        return [(message, 0)] if message else []

    def memory(self) -> int:
        """The bytes that the simulation holds, where they can be told from the window's own."""
        return 0

    def close(self) -> None:
        self._simulator, self._wishes = Simulator(), deque()


class ProcessLink(Link):
    """Two threads do all the waiting, so nothing that the other process does can stall this one."""

    is_apart = True

    def restart(self) -> None:
        if hasattr(self, "process"):
            self.close()
        context = multiprocessing.get_context("spawn")
        cells, (ours, theirs) = context.RawArray("q", 4), context.Pipe()
        self.pulse = Pulse(cells)
        self.process = context.Process(target=_serve, args=(theirs, cells), daemon=True)
        with theirs:
            self.process.start()
        self._pipe, self._outbox, self._inbox = ours, SimpleQueue[bytes](), deque[bytes]()
        self._threads = [Thread(target=job, daemon=True) for job in (self._write, self._read)]
        for thread in self._threads:
            thread.start()

    def send(self, wish: Wish) -> None:
        self._outbox.put(pickle.dumps(wish, pickle.HIGHEST_PROTOCOL))

    def receive(self) -> list[tuple[Message | Broken | Ended, int]]:
        arrived: list[tuple[Message | Broken | Ended, int]] = []
        while self._inbox:
            if content := self._inbox.popleft():
                arrived.append((pickle.loads(content), len(content)))
            else:
                self.process.join(0.05)
                arrived.append((Ended(why_it_ended(self.process.exitcode)), 0))
        return arrived

    def memory(self) -> int:
        return memory_of(self.process)

    def close(self) -> None:
        self.process.kill()
        self._outbox.put(b"")
        self.process.join()
        for thread in self._threads:
            thread.join(1)
        self._pipe.close()
        self._inbox.clear()

    def _write(self) -> None:
        pipe, outbox = self._pipe, self._outbox
        with suppress(OSError):
            while content := outbox.get():
                pipe.send_bytes(content)

    def _read(self) -> None:
        """An empty message stands for the end of the process."""
        pipe, inbox, process = self._pipe, self._inbox, self.process
        with suppress(EOFError, OSError):
            # On Windows the pipe stays open if the process dies while it starts.
            while pipe in multiprocessing.connection.wait([pipe, process.sentinel]):
                inbox.append(pipe.recv_bytes())
                self.wake()
        inbox.append(b"")
        self.wake()


def _serve(pipe: Connection, cells: Any) -> None:
    become_child()
    gc.freeze()
    simulator = Simulator(Pulse(cells))
    try:
        while True:
            while not simulator.busy or pipe.poll():
                simulator.take(pipe.recv())
            if message := simulator.work():
                pipe.send(message)
    except (EOFError, ConnectionError):
        return  # The window has gone.
    except Exception:
        pipe.send(Broken(traceback.format_exc()))
