"""A mean over runs, with its standard error and its interval."""

from dataclasses import dataclass, field
from math import sqrt

import scipy

from regretlab.models.core.arrays import PerRun
from regretlab.models.core.explanation import with_interval


def students_t(runs: int) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return float(scipy.special.stdtrit(max(runs - 1, 1), 0.975))


@dataclass(frozen=True)
class Estimate:
    """A mean over runs, and its standard error, which one run does not have."""

    mean: float
    stderr: float | None
    runs: int = field(default=0, compare=False, repr=False)

    @property
    def interval(self) -> tuple[float, float]:
        """95%."""
        reach = self.stderr * students_t(self.runs) if self.stderr else 0
        return self.mean - reach, self.mean + reach

    @property
    def shown(self) -> str:
        return with_interval(self.mean, self.interval, 3 if 0 < abs(self.mean) < 2 else 1)

    def to_dict(self) -> dict[str, float | None]:
        return {"mean": self.mean, "stderr": self.stderr}

    @classmethod
    def of(cls, values: PerRun) -> "Estimate":
        runs = len(values)
        # Centring on one run makes the spread of equal values exactly 0.
        stderr = float((values - values[0]).std(ddof=1)) / sqrt(runs) if runs > 1 else None
        return cls(float(values.mean()), stderr, runs)
