"""The speeds of play."""

from math import inf, log

#: Rounds a second.
SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, inf)
#: The place before the first, where a scene is played one beat at a time.
BY_BEATS = -1
BEAT_SECONDS = 2.0
#: Above this speed, a scene shows only its tallies.
MOST_FOLLOWED = 2


def nearest_speed(rounds: int, seconds: float) -> int:
    """The place in `SPEEDS` at which so many rounds take about so long."""
    return min(range(len(SPEEDS)), key=lambda i: abs(log(SPEEDS[i] * seconds / max(rounds, 1))))
