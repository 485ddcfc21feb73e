"""The error that a line removes, and scores made of skill plus luck."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import Column, DataError, deviations, paired


def squared_errors(x: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Each point's miss when y is guessed by its mean, and when it is guessed by the line.

    The two squared columns add up to SST and SSE.

    >>> table = squared_errors([1, 2, 3, 4, 5], [2, 3, 5, 4, 6])
    >>> table[["(y − mean)²", "residual²"]].sum().round(1).tolist()
    [10.0, 1.9]
    """
    xs, ys = paired(x, y)
    dx, dy = deviations(xs), deviations(ys)
    residuals = dy - (dx @ dy) / (dx @ dx) * dx
    from_mean = {"y − mean": dy, "(y − mean)²": dy**2}
    from_line = {"residual": residuals, "residual²": residuals**2}
    return pd.DataFrame({"x": xs, "y": ys, **from_mean, **from_line})


def skill_plus_luck(n: int, reliability: float, seed: int) -> tuple[Column, Column]:
    """Two simulated scores for each of n cases, drawn with mean 0 and standard deviation 1.

    Skill is the same both times and supplies `reliability` of the variance. Luck is drawn afresh.

    >>> first, second = skill_plus_luck(50, reliability=1, seed=0)
    >>> bool((first == second).all())
    True
    """
    if not 0 <= reliability <= 1:
        raise DataError("Reliability is a share of the variance, so it lies between 0 and 1.")
    skill, *luck = np.random.RandomState(seed).normal(size=(3, n))
    first, second = np.sqrt(reliability) * skill + np.sqrt(1 - reliability) * np.array(luck)
    return first, second


def simulated_stores() -> pd.DataFrame:
    """Service scores of 300 simulated stores. The 30 lowest in spring are marked as coached."""
    spring, autumn = skill_plus_luck(300, reliability=0.5, seed=282)
    stores = (70 + 8 * pd.DataFrame({"spring": spring, "autumn": autumn})).round(1)
    return stores.assign(coached=stores.spring.rank(method="first") <= 30)
