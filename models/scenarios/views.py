"""The names by which a scenario can ask the window for its views."""

from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from regretlab.models.core.settings import suggest

VIEW_KEYS = (
    *("scene", "hindsight"),
    *("regret", "reward", "total", "units", "mistakes", "discounted", "best-share"),
    *("regret-whole", "regret-each", "regret-drawn"),
    *("errors", "wealth", "regret-blend"),
    *("pulls", "spread", "scores", "tests"),
    *("why", "intervals", "posteriors", "weights", "stack", "forecasts"),
    *("coefficients", "queues", "states"),
    *("strip", "recent", "messages", "flight"),
)
#: Those that need room. A scenario that names one of these gets only the views that it names.
LARGE_VIEWS = frozenset({"scene", "hindsight"})


def _known(key: str) -> str:
    if key not in VIEW_KEYS:
        raise ValueError(f'unknown view "{key}". {suggest(key, VIEW_KEYS)}')
    return key


ViewKey: TypeAlias = Annotated[str, AfterValidator(_known)]
