"""Spearman's rank correlation: exactly, by the shortcut, and with the textbook tie correction."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import rankdata

from helpers.columns import paired


def rank_table(x: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Average ranks, with 1 for the smallest, their differences d, and the squares of those.

    >>> rank_table([10, 20, 20], [7, 9, 8])
          x    y  rank_x  rank_y    d  d_squared
    0  10.0  7.0     1.0     1.0  0.0       0.00
    1  20.0  9.0     2.5     3.0 -0.5       0.25
    2  20.0  8.0     2.5     2.0  0.5       0.25
    """
    xs, ys = paired(x, y)
    rank_x, rank_y = rankdata(xs), rankdata(ys)
    gaps = {"d": rank_x - rank_y, "d_squared": (rank_x - rank_y) ** 2}
    return pd.DataFrame({"x": xs, "y": ys, "rank_x": rank_x, "rank_y": rank_y, **gaps})


def spearman(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r of the average ranks, which is exact with or without ties.

    >>> round(spearman([1, 2, 2, 3, 4, 5], [1, 3, 2, 2, 2, 6]), 3)
    0.647
    """
    return float(np.corrcoef(rankdata(paired(x, y), axis=1))[0, 1])


def shortcut(x: ArrayLike, y: ArrayLike, *, corrected: bool = False) -> float:
    """1 − 6Σd²/(n(n² − 1)). With ties it is an approximation, even when `corrected` for them.

    >>> round(shortcut([1, 2, 2, 3, 4, 5], [1, 3, 2, 2, 2, 6], corrected=True), 3)
    0.6
    """
    xs, ys = paired(x, y)
    total = np.sum((rankdata(xs) - rankdata(ys)) ** 2)
    if corrected:
        m = np.concatenate([np.unique(each, return_counts=True)[1] for each in (xs, ys)])
        total += np.sum(m**3 - m) / 12
    return from_total(float(total), len(xs))


def from_total(sum_d_squared: float, n: int) -> float:
    """The shortcut's last step."""
    return 1 - 6 * sum_d_squared / (n * (n**2 - 1))
