"""The first minute: pull a machine, let an algorithm try, and then race them all."""

from dataclasses import dataclass
from typing import Any

from regretlab.models.scenarios.scenario import Scenario

_WORLD = {"title": "Welcome", "seed": 14, "environment": {"means": [0.3, 0.75, 0.5]}}
_RACERS = [{"kind": kind} for kind in ("thompson", "ucb1", "epsilon-greedy", "uniform")]


@dataclass(frozen=True)
class Invitation:
    text: str
    #: What the button says that leads on.
    onward: str
    keys: dict[str, Any]

    @property
    def scenario(self) -> Scenario:
        return Scenario.from_dict(_WORLD | self.keys)


INVITATIONS = (
    Invitation(
        "Each of these machines pays 1 with its own hidden chance, called its mean. Click one to "
        "pull it. Can you find the best, without wasting many pulls on the others?",
        "Let an algorithm try",
        {"rounds": 20, "runs": 1, "views": ["scene"], "policies": [{"kind": "recorded"}]},
    ),
    Invitation(
        "This is Thompson sampling. The curve above each machine is its belief about that "
        "machine’s mean. Each round it draws a guess from every curve, pulls the machine with "
        "the highest guess, and updates that curve.",
        "Race them all",
        {"rounds": 200, "views": ["scene"], "policies": _RACERS},
    ),
    Invitation(
        "Regret is how much less an algorithm earned than the best machine would have paid. The "
        "table counts it for one game. The curves show it for four algorithms, and one that has "
        "learned goes flat.",
        "Start the lessons",
        {"rounds": 200, "views": ["hindsight", "regret"], "policies": _RACERS},
    ),
)
