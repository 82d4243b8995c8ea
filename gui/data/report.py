"""What a log says, and the ways on from there."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from regretlab.gui.plots.all_runs.bands import BandsPlot
from regretlab.gui.style import theme
from regretlab.gui.widgets.interval_table import IntervalTable, Row
from regretlab.gui.widgets.labels import label
from regretlab.models.charts.chart import Axis, Band, Chart
from regretlab.models.charts.colours import assign_colours
from regretlab.models.core.explanation import figure, with_interval
from regretlab.models.evaluation.cautions import ASSUMPTIONS
from regretlab.models.evaluation.evaluation import Evaluation
from regretlab.models.evaluation.to_scenario import as_arms, as_prior_data
from regretlab.models.evaluation.wording import digits_for, p_text


def _paragraphs(texts: list[tuple[str, str]]) -> QScrollArea:
    """From pairs of a text and its style."""
    content = QWidget()
    column = QVBoxLayout(content)
    column.setSpacing(5)
    for text, style in texts:
        paragraph = label(text, style, wrap=True)
        paragraph.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column.addWidget(paragraph)
    column.addStretch()
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area


class ReportDialog(QDialog):
    #: With a `Scenario` to open.
    made = Signal(object)

    def __init__(self, evaluation: Evaluation, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"What {name} says")
        self.resize(1080, 660)
        self.evaluation = evaluation
        self._digits = digits_for(evaluation)
        # Without a best arm to name, the first warning says so, and is the headline.
        texts = [*evaluation.findings, *evaluation.warnings]
        heads = len(evaluation.findings) + (evaluation.winner is None)
        self.verdict = _paragraphs(
            [(t, "heading" if n < heads else "") for n, t in enumerate(texts)]
        )
        self.arms = self._arms()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.arms, "Arms and fixed policies")
        self.differences = self._differences()
        self.tabs.addTab(self.differences, "Differences")
        for method, title in [("queue", "Queue evaluator"), ("replay", "Rejection replay")]:
            if any(policy.methods[method] for policy in evaluation.policies):
                self.tabs.addTab(self._learning(method), title)
        self.tabs.addTab(_paragraphs([(text, "") for text in ASSUMPTIONS]), "What they assume")

        self.simulate, self.prior = (
            QPushButton("Simulate these arms"),
            QPushButton("Use as prior data"),
        )
        self.simulate.clicked.connect(lambda: self.made.emit(as_arms(evaluation, name)))
        self.prior.clicked.connect(lambda: self.made.emit(as_prior_data(evaluation, name)))
        back = QPushButton("Back")
        back.setDefault(True)
        back.clicked.connect(self.reject)
        buttons = QHBoxLayout()
        size = f"{evaluation.rows:,} rows, {len(evaluation.arms):,} arms."
        buttons.addWidget(label(f"{size} Intervals are 95% unless marked.", "note"), 1)
        for button in (self.simulate, self.prior, back):
            buttons.addWidget(button)
        column = QVBoxLayout(self)
        column.addWidget(self.verdict, 3)
        column.addWidget(self.tabs, 7)
        column.addLayout(buttons)

    def _arms(self) -> IntervalTable:
        """The uniform policy, and then the arms from the best estimate down."""
        evaluation, digits = self.evaluation, self._digits
        plain = [
            (f"{evaluation.rows:,}", ""),
            *((f"{a.rows:,}", figure(a.mean, digits)) for a in evaluation.arms),
        ]
        uniform, *arms = (
            Row(
                (
                    value.label,
                    *counted,
                    with_interval(value.ips, value.ips_interval, digits),
                    with_interval(value.snips, value.snips_interval, digits),
                    f"{value.effective_sample:,.0f}",
                ),
                value.snips,
                value.snips_interval,
            )
            for value, counted in zip(evaluation.fixed, plain, strict=True)
        )
        arms.sort(key=lambda row: -evaluation.scale.reward(row.value))
        titles = [
            "Policy",
            "Rows",
            "Plain mean",
            "IPS",
            "SNIPS",
            "Effective rows",
            "SNIPS and its interval",
        ]
        return IntervalTable(
            "Fixed policies", titles, [uniform._replace(colour=theme.FAINT), *arms]
        )

    def _differences(self) -> IntervalTable:
        pairs = self.evaluation.comparisons
        rows = [
            Row(
                (
                    f"{pair.arm} − {pair.against}",
                    with_interval(pair.difference, pair.interval, self._digits),
                    p_text(pair.p),
                    "yes" if pair.clear else "no",
                ),
                pair.difference,
                pair.interval,
            )
            for pair in pairs
        ]
        titles = ["Arms", f"Difference ({pairs[0].confidence} interval)", "p", "Clear", ""]
        return IntervalTable("Differences", titles, rows)

    def _learning(self, method: str) -> QWidget:
        policies = self.evaluation.policies
        colours = assign_colours([policy.kind for policy in policies], [None] * len(policies))
        rows, bands = [], []
        for policy, colour in zip(policies, colours, strict=True):
            learned = policy.methods[method]
            assert learned
            end, mean = (
                learned.end,
                with_interval(learned.end.mean, learned.end.interval, self._digits),
            )
            cells = (policy.label, f"{end.rounds:,}", f"{end.rows_used:,.0f}", mean)
            rows.append(Row(cells, end.mean, end.interval, theme.policy_colour(colour)))
            points = np.array(
                [(point.rounds, point.mean, *point.interval) for point in learned.curve]
            )
            bands.append(Band(policy.label, colour, *points.T))
        titles = ["Policy", "Rounds", "Rows used", "Mean per round", "Its interval"]
        table = IntervalTable("Learning policies", titles, rows)
        table.setFixedHeight(table.sizeHint().height())
        page = QWidget()
        column = QVBoxLayout(page)
        column.addWidget(table)
        across = "round, as far as every run of the policy reached"
        column.addWidget(BandsPlot(Chart("", Axis(across), Axis("mean so far"), bands)), 1)
        return page
