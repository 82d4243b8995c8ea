"""What a policy believes about each of its options, read off its explanation."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regretlab.models.core.arrays import Floats
from regretlab.models.core.explanation import Explanation, Term, figure
from regretlab.models.live.record import Arrival

Shape = Literal["curves", "bars", "weights", "queues", "numbers"]


@dataclass(frozen=True)
class Belief:
    """Every array has an entry for each option. None of it gives a random choice away."""

    shape: Shape
    #: What `values` are, such as "mean" or "total".
    name: str
    #: NaN where the policy knows nothing yet.
    values: Floats
    #: For curves, the a and b of Beta(a, b). For bars, their lower and upper ends.
    first: Floats
    second: Floats
    digits: int = 2
    #: Whether its curves are Normal, with `first` for the mean and `second` for the deviation.
    is_normal: bool = False

    def label(self, row: int) -> str:
        """A few characters, such as "Beta(3, 2)"."""
        value, first, second = self.values[row], self.first[row], self.second[row]
        if self.is_normal:
            return f"{figure(first, self.digits)} ± {figure(second, self.digits)}"
        if self.shape == "curves":
            return f"Beta({first:.7g}, {second:.7g})"
        if self.shape == "queues":
            return f"{value:,.0f} queued"
        if np.isnan(value):
            return "untried"
        if self.shape == "bars":
            return f"{figure(value, self.digits)} + {figure(second - value, self.digits)}"
        if self.name in ("weight", "chance"):
            return percent(value, self.digits - 2)
        return f"{self.name} {figure(value, self.digits)}"

    def bare(self, row: int) -> str:
        """The label, for a place that has already said what it is."""
        return self.label(row).removeprefix(f"{self.name} ")

    def differs(self, other: "Belief", row: int) -> bool:
        return any(
            not np.isclose(mine[row], theirs[row], rtol=0, atol=1e-12, equal_nan=True)
            for mine, theirs in [(self.values, other.values), (self.second, other.second)]
        )


def percent(share: float, digits: int = 0) -> str:
    return f"{share:.{digits}%}"


def belief_of(why: Explanation) -> Belief:
    if curves := why.posteriors:
        return Belief("curves", "mean", curves.means, curves.a, curves.b, 2, curves.is_normal)
    if bars := why.intervals:
        return Belief("bars", "mean", bars.mean, bars.low, bars.high)
    if why.weighted and why.chances is not None:
        return Belief("weights", "weight", why.chances, why.chances, why.chances, 3)
    if why.queues:
        return Belief("queues", "queue", why.queues.waiting, why.queues.waiting, why.queues.waiting)
    term = next((term for term in why.terms if term.name == "mean"), _deciding(why))
    whole = term.name not in ("mean", "chance", "Q") and bool((term.values % 1 == 0).all())
    return Belief("numbers", term.name, term.values, term.values, term.values, 0 if whole else 2)


def weights_of(why: Explanation) -> Belief | None:
    """The weights of a linear model, in the order of `why.coefficients.names`."""
    if why.coefficients is None:
        return None
    values = why.coefficients.values
    return Belief("numbers", "w =", values, values, values)


def scores_of(why: Explanation) -> Term | None:
    """The numbers of which the highest wins, where they are more than the belief itself shows."""
    if why.intervals and why.terms[-1].name == "chance":  # It was this arm's turn.
        return None
    term = _deciding(why)
    is_new = why.posteriors or why.intervals or term.name != belief_of(why).name
    return term if is_new and not (why.weighted or why.queues) else None


def with_arrivals(why: Explanation, arrivals: list[Arrival]) -> Explanation:
    """A user's policy is not asked what it has learned, but its means can be worked out."""
    terms = {term.name: term for term in why.terms}
    if why.options or not {"n", "mean"} <= terms.keys():
        return why
    counts, means = terms["n"].values.copy(), terms["mean"].values.copy()
    for arm, reward, *_ in arrivals:
        means[arm] = (np.nan_to_num(means[arm]) * counts[arm] + reward) / (counts[arm] + 1)
        counts[arm] += 1
    return replace(why, terms=(Term("n", counts, 0), Term("mean", means)))


def _deciding(why: Explanation) -> Term:
    return next((term for term in why.terms[::-1] if term.name != "chance"), why.terms[-1])
