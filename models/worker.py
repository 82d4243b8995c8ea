"""The far end of a piece of work that runs in another process."""

import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from regretlab.models.errors import ScenarioError
from regretlab.models.experiments.pool import become_worker

_SECONDS_BETWEEN_REPORTS = 0.05


def serve(work: Callable[..., Any], pipe: Connection) -> None:
    """Send shares of progress, then either an error or the result in a tuple."""
    become_worker()
    reported = 0.0

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            pipe.send(float(share))

    try:
        pipe.send((work(progress=progress),))
    except ScenarioError as error:
        pipe.send(error)
    except BrokenPipeError:
        return  # whoever asked has gone
    except Exception:
        pipe.send(RuntimeError(f"In a worker process:\n{traceback.format_exc()}"))
