"""The yardstick for a labelled stream: a linear model fitted to all of it."""

from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from regretlab.models.core.arrays import Floats, Integers

#: Just enough to keep the weights finite where the labels can be separated.
_RIDGE = 0.01


def best_linear_calls(features: NDArray[Any], labels: Integers) -> Integers:
    """By logistic regression. The line with the very fewest mistakes is out of reach: NP-hard."""
    rows, signs = scipy.sparse.csr_array(features).astype(np.float64), 2.0 * labels - 1

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins = signs * (rows @ weights[1:] + weights[0])
        pulls = -signs * scipy.special.expit(-margins)
        total = np.logaddexp(0, -margins).sum() + _RIDGE / 2 * weights @ weights
        return float(total), np.append(pulls.sum(), rows.T @ pulls) + _RIDGE * weights

    start = np.zeros(features.shape[1] + 1)
    weights = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    calls: Integers = (rows @ weights[1:] + weights[0] > 0).astype(np.intp)
    return calls
