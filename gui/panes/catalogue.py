"""Every view that a pane can show."""

from dataclasses import dataclass

from regretlab.gui.plots.all_runs.bands import BlendPlot
from regretlab.gui.plots.all_runs.curves import CurvePlot
from regretlab.gui.plots.all_runs.measures import MEASURES
from regretlab.gui.plots.all_runs.pulls import PullsPlot
from regretlab.gui.plots.all_runs.significance import SignificancePlot
from regretlab.gui.plots.all_runs.spread import SpreadPlot
from regretlab.gui.plots.canvas.view import View
from regretlab.gui.plots.focus_run.coefficients import CoefficientsPlot
from regretlab.gui.plots.focus_run.flight import FlightPlot
from regretlab.gui.plots.focus_run.intervals import IntervalsPlot
from regretlab.gui.plots.focus_run.messages import MessagesPlot
from regretlab.gui.plots.focus_run.over_time import OverTimePlot
from regretlab.gui.plots.focus_run.posteriors import PosteriorsPlot
from regretlab.gui.plots.focus_run.queues import QueuesPlot
from regretlab.gui.plots.focus_run.recent import RecentPlot
from regretlab.gui.plots.focus_run.stack import StackPlot
from regretlab.gui.plots.focus_run.states import StatesPlot
from regretlab.gui.plots.focus_run.why import WhyView
from regretlab.gui.scenes.hindsight_view import HindsightView
from regretlab.gui.scenes.scene_view import SceneView


@dataclass(frozen=True)
class ViewEntry:
    title: str
    about: str
    view: type[View]
    section: str


_OVER_TIME, _ALL_RUNS, _ONE_RUN = "All runs over time", "All runs now", "The focus run"

CATALOGUE = {
    "scene": ViewEntry("Scene", "Watch one policy play a round, beat by beat.", SceneView, ""),
    "hindsight": ViewEntry(
        "Hindsight", "What every arm paid in the focus run, and so its regret.", HindsightView, ""
    ),
    **{key: ViewEntry(m.title, m.about, CurvePlot, _OVER_TIME) for key, m in MEASURES.items()},
    "errors": ViewEntry(
        "Error", "The mean error so far, beside that of each yardstick.", BlendPlot, _OVER_TIME
    ),
    "wealth": ViewEntry(
        "Wealth", "What 1 has grown to, beside each yardstick.", BlendPlot, _OVER_TIME
    ),
    "regret-blend": ViewEntry(
        "Regret: best fixed weights",
        "Against the weights that do best over the whole file.",
        BlendPlot,
        _OVER_TIME,
    ),
    "pulls": ViewEntry("Pulls per arm", "How often each arm was pulled.", PullsPlot, _ALL_RUNS),
    "spread": ViewEntry("Spread of regret", "Each run’s regret so far.", SpreadPlot, _ALL_RUNS),
    "scores": ViewEntry(
        "Spread of reward", "Each run’s total reward so far.", SpreadPlot, _ALL_RUNS
    ),
    "tests": ViewEntry(
        "Significance tests",
        "Each run’s z-test of the second arm against the first, for rewards of 0 or 1.",
        SignificancePlot,
        _ALL_RUNS,
    ),
    "why": ViewEntry(
        "Why this arm?",
        "The formula, with the numbers from before this round’s reward.",
        WhyView,
        _ONE_RUN,
    ),
    "intervals": ViewEntry(
        "UCB intervals",
        "Each arm’s mean and error bar. The policy pulls the arm whose bar reaches furthest.",
        IntervalsPlot,
        _ONE_RUN,
    ),
    "posteriors": ViewEntry(
        "Posteriors",
        "What the policy believes about each mean. Tall ridges are scaled to fit their row.",
        PosteriorsPlot,
        _ONE_RUN,
    ),
    "weights": ViewEntry(
        "Weights over time",
        "Each row fills with the chance that the policy gave it.",
        OverTimePlot,
        _ONE_RUN,
    ),
    "stack": ViewEntry(
        "Weights, stacked", "How the policy has shared out its weight.", StackPlot, _ONE_RUN
    ),
    "forecasts": ViewEntry(
        "Forecast and truth",
        "The selected policy’s latest forecasts, and what really happened.",
        BlendPlot,
        _ONE_RUN,
    ),
    "coefficients": ViewEntry(
        "Learned weights",
        "What a linear policy has made of each word or level.",
        CoefficientsPlot,
        _ONE_RUN,
    ),
    "queues": ViewEntry(
        "Queues",
        "For each arm, the rewards that wait for the base policy, and those still in flight.",
        QueuesPlot,
        _ONE_RUN,
    ),
    "states": ViewEntry(
        "The river",
        "Where each policy has been, and what it expects to earn in an episode from there.",
        StatesPlot,
        _ONE_RUN,
    ),
    "strip": ViewEntry("Which arm when", "Each row fills with its pulls.", OverTimePlot, _ONE_RUN),
    "recent": ViewEntry(
        "Recent rounds",
        "What each arm paid, and what each expert advised.",
        RecentPlot,
        _ONE_RUN,
    ),
    "messages": ViewEntry(
        "Messages",
        "The latest messages, and what the selected filter called each.",
        MessagesPlot,
        _ONE_RUN,
    ),
    "flight": ViewEntry(
        "Rewards in flight",
        "The rewards that the selected policy has earned and not yet seen.",
        FlightPlot,
        _ONE_RUN,
    ),
}
