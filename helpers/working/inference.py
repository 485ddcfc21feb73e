"""What chance does to a slope: shuffles, resamples, standard errors and interval widths."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from helpers.columns import Column, DataError, deviations, paired


def shuffles(y: ArrayLike, count: int, seed: int = 0) -> Column:
    """`count` rows, each holding the values of y in a random order."""
    values = np.asarray(y, dtype=float)
    return values[np.random.RandomState(seed).random((count, len(values))).argsort(axis=1)]


def shuffled_slopes(x: ArrayLike, y: ArrayLike, count: int = 1000, seed: int = 0) -> Column:
    """The slope Sxy/Sxx after each of `count` shuffles of y.

    >>> sorted(set(shuffled_slopes([0, 1], [3, 5]).tolist()))
    [-2.0, 2.0]
    """
    dx, dy = map(deviations, paired(x, y))
    return np.asarray(shuffles(dy, count, seed) @ dx / (dx @ dx))


def bootstrap_slopes(x: ArrayLike, y: ArrayLike, count: int = 1000, seed: int = 0) -> Column:
    """The slope in each of `count` resamples of the rows, drawn with replacement.

    A resample whose x values are all the same has no slope, and is left out.
    """
    dx, dy = map(deviations, paired(x, y, at_least=3))
    rows = np.random.RandomState(seed).randint(len(dx), size=(count, len(dx)))
    rows = rows[np.ptp(dx[rows], axis=1) > 0]
    centred = dx[rows] - dx[rows].mean(axis=1, keepdims=True)
    return np.asarray((centred * dy[rows]).sum(axis=1) / (centred**2).sum(axis=1))


def slope_working(x: ArrayLike, y: ArrayLike) -> pd.Series:
    """The steps from one predictor's sums to the standard error of its slope.

    >>> steps = slope_working([1, 2, 3, 4, 5], [2, 3, 5, 4, 6])
    >>> steps[["slope", "RMSE", "SE"]].round(3).tolist()
    [0.9, 0.796, 0.252]
    """
    dx, dy = map(deviations, paired(x, y, at_least=3))
    sxx, freedom = dx @ dx, len(dx) - 2
    slope = dx @ dy / sxx
    sse = ((dy - slope * dx) ** 2).sum()
    rmse = np.sqrt(sse / freedom)
    steps = {"slope": slope, "SSE": sse, "n − 2": freedom, "RMSE": rmse, "Sxx": sxx}
    return pd.Series({**steps, "SE": rmse / np.sqrt(sxx)})


def bands(x: ArrayLike, y: ArrayLike, at: ArrayLike, level: float = 0.95) -> pd.DataFrame:
    """The fitted value at each x in `at`, and the margins of error for a mean and for one case."""
    if not 0 < level < 1:
        raise DataError("level is a fraction between 0 and 1, such as 0.95.")
    xs, ys = paired(x, y, at_least=3)
    steps, away = slope_working(xs, ys), np.asarray(at, dtype=float) - xs.mean()
    line_variance = steps["RMSE"] ** 2 * (1 / len(xs) + away**2 / steps["Sxx"])
    critical = stats.t.ppf((1 + level) / 2, steps["n − 2"])
    return pd.DataFrame(
        {
            "fitted": ys.mean() + steps["slope"] * away,
            "mean": critical * np.sqrt(line_variance),
            "case": critical * np.sqrt(line_variance + steps["RMSE"] ** 2),
        }
    )
