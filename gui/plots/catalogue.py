"""Every view that a pane can show."""

from dataclasses import dataclass

from regretlab.gui.plots.coefficients import CoefficientsPlot
from regretlab.gui.plots.curves import CurvePlot
from regretlab.gui.plots.flight import FlightPlot
from regretlab.gui.plots.intervals import IntervalsPlot
from regretlab.gui.plots.measures import MEASURES
from regretlab.gui.plots.messages import MessagesPlot
from regretlab.gui.plots.over_time import OverTimePlot
from regretlab.gui.plots.posteriors import PosteriorsPlot
from regretlab.gui.plots.pulls import PullsPlot
from regretlab.gui.plots.queues import QueuesPlot
from regretlab.gui.plots.recent import RecentPlot
from regretlab.gui.plots.significance import SignificancePlot
from regretlab.gui.plots.spread import SpreadPlot
from regretlab.gui.plots.states import StatesPlot
from regretlab.gui.plots.view import View
from regretlab.gui.plots.why import WhyView


@dataclass(frozen=True)
class Entry:
    title: str
    about: str
    view: type[View]
    section: str


_OVER_TIME, _ALL_RUNS, _ONE_RUN = "All runs over time", "All runs now", "The focus run"

CATALOGUE = {
    **{key: Entry(m.title, m.about, CurvePlot, _OVER_TIME) for key, m in MEASURES.items()},
    "pulls": Entry("Pulls per arm", "How often each arm was pulled.", PullsPlot, _ALL_RUNS),
    "spread": Entry("Spread of regret", "Each run’s regret so far.", SpreadPlot, _ALL_RUNS),
    "scores": Entry("Spread of reward", "Each run’s total reward so far.", SpreadPlot, _ALL_RUNS),
    "tests": Entry(
        "Significance tests",
        "Each run’s z-test of the second arm against the first, for rewards of 0 or 1.",
        SignificancePlot,
        _ALL_RUNS,
    ),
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
    ),
    "posteriors": Entry(
        "Beta posteriors",
        "What the policy believes about each mean. Tall ridges are scaled to fit their row.",
        PosteriorsPlot,
        _ONE_RUN,
    ),
    "weights": Entry(
        "Weights over time",
        "Each row fills with the chance that the policy gave it.",
        OverTimePlot,
        _ONE_RUN,
    ),
    "coefficients": Entry(
        "Learned weights",
        "What a linear policy has made of each word or level.",
        CoefficientsPlot,
        _ONE_RUN,
    ),
    "queues": Entry(
        "Queues",
        "For each arm, the rewards that wait for the base policy, and those still in flight.",
        QueuesPlot,
        _ONE_RUN,
    ),
    "states": Entry(
        "The river",
        "Where each policy has been, and what it expects to earn in an episode from there.",
        StatesPlot,
        _ONE_RUN,
    ),
    "strip": Entry("Which arm when", "Each row fills with its pulls.", OverTimePlot, _ONE_RUN),
    "recent": Entry(
        "Recent rounds",
        "What each arm paid, and what each expert advised.",
        RecentPlot,
        _ONE_RUN,
    ),
    "messages": Entry(
        "Messages",
        "The latest messages, and what the selected filter called each.",
        MessagesPlot,
        _ONE_RUN,
    ),
    "flight": Entry(
        "Rewards in flight",
        "The rewards that the selected policy has earned and not yet seen.",
        FlightPlot,
        _ONE_RUN,
    ),
}
