"""Every view that a pane can show, and which suit a session."""

from collections.abc import Callable
from dataclasses import dataclass

from regretlab.gui.plots.curves import CurvePlot
from regretlab.gui.plots.intervals import IntervalsPlot
from regretlab.gui.plots.measures import MEASURES
from regretlab.gui.plots.over_time import OverTimePlot
from regretlab.gui.plots.posteriors import PosteriorsPlot
from regretlab.gui.plots.pulls import PullsPlot
from regretlab.gui.plots.recent import RecentPlot
from regretlab.gui.plots.spread import SpreadPlot
from regretlab.gui.plots.view import View
from regretlab.gui.plots.why import WhyView
from regretlab.models.live.games import is_adversary_game, player_of
from regretlab.models.live.session import Session


@dataclass(frozen=True)
class Entry:
    title: str
    about: str
    view: type[View]
    section: str
    suits: Callable[[Session], object] = lambda session: True


def _offered(part: str) -> Callable[[Session], object]:
    return lambda session: session.offering(part)


_OVER_TIME, _ALL_RUNS, _ONE_RUN = "All runs over time", "All runs now", "The focus run"

CATALOGUE = {
    **{key: Entry(m.title, m.about, CurvePlot, _OVER_TIME) for key, m in MEASURES.items()},
    "pulls": Entry("Pulls per arm", "How often each arm was pulled.", PullsPlot, _ALL_RUNS),
    "spread": Entry("Spread of regret", "Each run’s regret so far.", SpreadPlot, _ALL_RUNS),
    "scores": Entry("Spread of reward", "Each run’s total reward so far.", SpreadPlot, _ALL_RUNS),
    "why": Entry(
        "Why this arm?",
        "The formula, with the numbers from before this round’s reward.",
        WhyView,
        _ONE_RUN,
    ),
    "intervals": Entry(
        "UCB intervals",
        "Each arm’s mean and error bar. The policy pulls the arm whose bar reaches furthest.",
        IntervalsPlot,
        _ONE_RUN,
        _offered("intervals"),
    ),
    "posteriors": Entry(
        "Beta posteriors",
        "What the policy believes about each mean. Tall ridges are scaled to fit their row.",
        PosteriorsPlot,
        _ONE_RUN,
        _offered("posteriors"),
    ),
    "weights": Entry(
        "Weights over time",
        "Each row fills with the chance that the policy gave it.",
        OverTimePlot,
        _ONE_RUN,
        _offered("weighted"),
    ),
    "strip": Entry("Which arm when", "Each row fills with its pulls.", OverTimePlot, _ONE_RUN),
    "recent": Entry(
        "Recent rounds", "What each arm paid, and what each expert advised.", RecentPlot, _ONE_RUN
    ),
}


def usual_views(session: Session, secret: bool) -> list[str]:
    """The keys for the panes, in reading order. A game leaves room for its board."""
    if secret:
        return ["total"]
    if player_of(session.scenario) is not None:
        return ["regret", "scores"]
    if is_adversary_game(session.scenario):
        return ["regret", "recent"]
    lower = ["intervals", "posteriors", "weights", "strip", "spread"]
    if session.scenario.environment.noun == "expert":
        lower = ["weights", "recent", "strip"]
    return ["regret", "pulls", *[key for key in lower if CATALOGUE[key].suits(session)][:2]]
