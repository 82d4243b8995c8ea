"""Worker processes that end at once when told to, and never outlive their parent."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import Any

#: Windows cannot wait on more.
MAX_WORKERS = 61
CORES = min(os.cpu_count() or 1, MAX_WORKERS)


#: In a worker of a `Pool`, the count that it shares with the others.
_made: Any = None


class Pool(ProcessPoolExecutor):
    def __init__(self, workers: int) -> None:
        context = multiprocessing.get_context("spawn")
        #: Roughly the decisions made. It has no lock, which a killed worker would keep.
        self.made = context.RawValue("d", 0)
        super().__init__(min(workers, MAX_WORKERS), context, become_worker, (self.made,))

    def stop(self) -> None:
        """Unlike `shutdown`, this does not wait for the work in hand."""
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown()


def count_decisions(decisions: int) -> None:
    """Does nothing under another executor, where progress moves a piece at a time."""
    if _made is not None:
        _made.value += decisions


def become_worker(made: Any = None) -> None:
    global _made
    _made = made
    # Ctrl-C reaches every process in a terminal, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # a user's print() must not land in the parent's JSON
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
