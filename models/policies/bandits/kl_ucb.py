"""KL-UCB (Garivier and Cappé, 2011)."""

from typing import ClassVar, Literal

import numpy as np

from regretlab.models.core.arrays import Floats, RunsByArms
from regretlab.models.core.protocol import Task
from regretlab.models.maths.divergence import kl_upper_bound
from regretlab.models.policies.base import AnyPolicy
from regretlab.models.policies.parts.index import IndexPolicy, with_t
from regretlab.models.policies.parts.prior import PrimedSettings


class KLUCBSettings(PrimedSettings):
    """UCB with lopsided error bars, which are tightest for means near 0 or 1."""

    title: ClassVar[str] = "KL-UCB"
    kind: Literal["kl-ucb"] = "kl-ucb"

    def build(self, task: Task) -> AnyPolicy:
        return KLUCB(self, task)


class KLUCB(IndexPolicy[KLUCBSettings]):
    def bonus(self) -> RunsByArms:
        """Up to the largest q with n · KL(mean, q) ≤ ln t."""
        n = self.tally.divisor
        means = self.tally.sums / n
        return kl_upper_bound(means, self.tally.log_total / n) - means

    def lower_ends(self, means: Floats, bonus: Floats, pulls: Floats) -> Floats:
        allowance = np.log(max(pulls.sum(), 1)) / np.maximum(pulls, 1)
        return np.where(pulls > 0, 1 - kl_upper_bound(1 - np.nan_to_num(means), allowance), np.nan)

    def formula(self, seen: float) -> str:
        return with_t("index = largest q with n · KL(mean, q) ≤ ln t", seen)
