"""Standard output and standard error, when they are a file or a pipe."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def plain_streams() -> Iterator[None]:
    """Write UTF-8 on every system, and leave quietly if the reader of a pipe has gone."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows, a pipe's code page has no "ε".
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        closed = error.errno == errno.EINVAL and error.filename is None and sys.platform == "win32"
        if not (closed or isinstance(error, BrokenPipeError)):
            raise
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
