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

    def why_broken(self) -> str:
        """After one worker has died, the pool ends the others. This tells of the first."""
        workers = list((self._processes or {}).values())
        self.shutdown()
        codes = (worker.exitcode for worker in workers)
        return why_it_ended(
            next((code for code in codes if code not in (0, -signal.SIGTERM)), None)
        )

    def stop(self) -> None:
        """Unlike `shutdown`, this does not wait for the work in hand."""
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown()


def why_it_ended(exit_code: int | None) -> str:
    """What a worker's exit code says about its end, as a clause that follows a colon."""
    if exit_code is None or exit_code == -signal.SIGTERM:
        return "it was ended from outside. Try again."
    if exit_code == -9:
        return (
            "it was killed, by a person or by the system when memory ran out. "
            "Try again, with fewer workers if memory is short."
        )
    if exit_code < 0 or exit_code >= 0xC000_0000:  # These are a signal, and Windows' own faults.
        code = f"signal {-exit_code}" if exit_code < 0 else f"code {exit_code:#X}"
        return f"it crashed, with {code}. If a policy of your own was playing, look there first."
    return (
        f"it ended with status {exit_code}. It may have been unable to start, or have been ended "
        "by another program or by a policy of your own."
    )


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
