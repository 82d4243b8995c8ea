"""Where each step of the first, numbered lessons is now, for sessions that were saved on one."""

from pathlib import Path

from regretlab.resources import ready_lesson

#: For each old step in turn, its place in the lesson of the same name, or "lesson:place".
_PLACES = {
    "01-learning-online.toml": "0 1 3 4",
    "02-feedback.toml": "2 4 5",
    "03-measuring-success.toml": "regret:1 1 3 regret:4 regret:5",
    "04-experts.toml": "1 3 4 6",
    "05-randomness-helps.toml": "2 3 5",
    "06-bandits.toml": "3 0 5 6",
    "07-epsilon.toml": "1 5 8",
    "08-error-bars.toml": "0 1 2",
    "09-optimism.toml": "2 4 5 6",
    "10-bayes.toml": "0 1 3",
    "11-thompson.toml": "2 4 5",
    "12-broken-assumptions.toml": "2 4 5 7 8",
    "13-old-data.toml": "0 1 2",
    "14-reinforcement-learning.toml": "0 5 6",
}


def place_now(file: str, step: int) -> tuple[Path, int]:
    """`file` is the name of a ready lesson, now or once, or else a whole path."""
    if places := _PLACES.get(file, "").split():
        lesson, _, place = places[min(step, len(places) - 1)].rpartition(":")
        file, step = lesson or file, int(place)
    return ready_lesson(file) or Path(file), step
