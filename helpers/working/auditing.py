"""A real hit rate, to set beside R²."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.columns import DataError, paired


def hit_rate(observed: ArrayLike, predicted: ArrayLike, margin: float) -> float:
    """The fraction of predictions that land within `margin` of what was observed.

    >>> hit_rate([10, 20, 30, 40], [11, 25, 30, 38], margin=2)
    0.75
    """
    if not margin >= 0:
        raise DataError("The margin is a distance, so it must be zero or more.")
    actual, forecast = paired(observed, predicted, at_least=1, varies=False)
    return float(np.mean(abs(actual - forecast) <= margin))
