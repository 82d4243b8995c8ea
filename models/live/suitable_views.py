"""Which views have something to show in a session, and which it opens with."""

from collections.abc import Callable

from regretlab.models.engine.results import sole_table
from regretlab.models.live.games import is_adversary_game, player_of
from regretlab.models.live.session import Session


def _offered(part: str) -> Callable[[Session], object]:
    return lambda session: session.offering(part)


def _has_messages(session: Session) -> bool:
    return bool(session.scenario.task.structure.features)


def _is_episodic(session: Session) -> bool:
    return bool(session.scenario.task.structure.episode)


def _is_a_b_test(session: Session) -> bool:
    offers = session.scenario.environment.offers
    return len(session.scenario.names) == 2 and offers.steady and offers.coin_flips


_ONLY_WHERE: dict[str, Callable[[Session], object]] = {
    "units": lambda session: sole_table(session.scenario),
    "mistakes": _has_messages,
    # A plan is never played, so it draws no rewards.
    "regret-drawn": lambda session: session.scenario.environment.offers.comparators != "plan",
    "tests": _is_a_b_test,
    "intervals": _offered("intervals"),
    "posteriors": _offered("posteriors"),
    "weights": _offered("weighted"),
    "coefficients": _offered("coefficients"),
    "queues": _offered("queues"),
    "states": lambda session: _is_episodic(session) and session.offering("states"),
    "recent": lambda session: not (_has_messages(session) or _is_episodic(session)),
    "messages": _has_messages,
    "flight": lambda session: any(era.feedback.longest_wait for era in session.scenario.eras),
}


def suits(key: str, session: Session) -> bool:
    return key not in _ONLY_WHERE or bool(_ONLY_WHERE[key](session))


def usual_views(session: Session, secret: bool) -> list[str]:
    """The keys for the panes, in reading order. A game leaves room for its board."""
    if secret:
        return ["total"]
    if player_of(session.scenario) is not None:
        return ["regret", "scores"]
    if is_adversary_game(session.scenario):
        return ["regret", "recent"]
    scenario = session.scenario
    usual = scenario.environment.offers.views
    if not suits("units", session):
        usual = tuple("pulls" if key == "units" else key for key in usual)
    keys = dict.fromkeys([*(scenario.views or ()), "regret", *usual, "strip", "spread", "why"])
    return [key for key in keys if suits(key, session)][:4]
