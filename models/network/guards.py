"""The limits that keep one phone, or one stranger, from spoiling a room for the others."""

import asyncio
import re
from time import monotonic

from aiohttp import web

MAX_MESSAGE_BYTES = 1_024
MAX_CONNECTIONS = 1_500
#: A phone may send so many messages a second, and twice as many in one burst.
MESSAGES_A_SECOND = 20
SECONDS_TO_SAY_HELLO = 10
#: Once wrong codes come faster than one a second, beyond a few, every code waits its turn.
_FREE_GUESSES, _SECONDS_A_GUESS, _LONGEST_QUEUE = 30, 0.1, 30.0


class Allowance:
    """A bucket that fills at a steady rate."""

    def __init__(self, rate: float, size: float) -> None:
        self._rate, self._size, self._left, self._then = rate, size, size, monotonic()

    @property
    def is_empty(self) -> bool:
        now = monotonic()
        self._left, self._then = min(self._left + (now - self._then) * self._rate, self._size), now
        return self._left < 1

    def spend(self) -> bool:
        """Whether there was enough."""
        if had_enough := not self.is_empty:
            self._left -= 1
        return had_enough


class Gate:
    """Slows guesses at the code. A right code waits too, or its speed would give it away."""

    def __init__(self) -> None:
        self._misses, self._next_turn = Allowance(1, _FREE_GUESSES), 0.0

    async def wait_a_turn(self) -> bool:
        """False if the queue is too long to join."""
        if not self._misses.is_empty and self._next_turn < monotonic():
            return True
        if (wait := max(self._next_turn - monotonic(), 0) + _SECONDS_A_GUESS) > _LONGEST_QUEUE:
            return False
        self._next_turn = monotonic() + wait
        await asyncio.sleep(wait)
        return True

    def note_a_miss(self) -> None:
        self._misses.spend()


def is_from_our_page(request: web.Request) -> bool:
    """A browser names the page that opens a WebSocket. Other sites' pages are turned away."""
    return request.headers.get("Origin") == f"http://{request.host}"


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older versions of Safari do not count a page's own WebSocket as 'self'.
    socket = f" ws://{request.host}" if re.fullmatch(r"[\w.:-]+", request.host, re.ASCII) else ""
    policy = f"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'{socket}"
    response.headers.update(
        {
            "Content-Security-Policy": (
                f"{policy}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
            ),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
            "Server": "Regret Lab",
        }
    )
