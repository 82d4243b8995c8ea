"""Where the server's process starts."""

from multiprocessing.connection import Connection
from pathlib import Path

from regretlab.models.core.processes import become_child


def host_a_room(pipe: Connection, journal: Path, host: str, ports: list[int]) -> None:
    """It listens on the first free port, where 0 is any. The lecturer's events come by `pipe`."""
    become_child()
    # Only this process pays for loading the web library.
    from regretlab.models.network.server import serve

    serve(pipe, journal, host, ports)
