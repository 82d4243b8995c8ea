"""Worker processes that end at once when told to, and never outlive their parent."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from threading import Thread

#: Windows cannot wait on more.
MAX_WORKERS = 61
CORES = min(os.cpu_count() or 1, MAX_WORKERS)


class Pool(ProcessPoolExecutor):
    def __init__(self, workers: int) -> None:
        context = multiprocessing.get_context("spawn")
        super().__init__(min(workers, MAX_WORKERS), context, initializer=become_worker)

    def stop(self) -> None:
        """Unlike `shutdown`, this does not wait for the work in hand."""
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown()


def become_worker() -> None:
    # Ctrl-C reaches every process in a terminal, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # a user's print() must not land in the parent's JSON
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
