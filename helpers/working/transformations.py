"""Straight lines on logged scales, and their slopes as percentages."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.columns import Column, DataError, column, paired
from helpers.working.fitting import quick_fit

FORMS = {
    "linear": (False, False),
    "semi-log": (False, True),
    "linear-log": (True, False),
    "log-log": (True, True),
}
"""Whether each form takes the log of x, and of y."""


@dataclass(frozen=True)
class LoggedLine:
    """A least-squares line. `x`, `y` and `fitted` are on the scales that it was fitted on."""

    x: Column
    y: Column
    slope: float
    fitted: Column
    rmse: float


def logged_line(x: ArrayLike, y: ArrayLike, log_x: bool, log_y: bool) -> LoggedLine:
    """Fit a line after taking logs. Its RMSE is in y's own units, and divides by n − 2.

    >>> round(logged_line([1, 2, 4, 8], [3, 12, 48, 192], log_x=True, log_y=True).slope, 6)
    2.0
    """
    xs, ys = paired(x, y, at_least=3)
    across, up = _log(xs, "x") if log_x else xs, _log(ys, "y") if log_y else ys
    fit = quick_fit(up, across)
    curve = np.exp(fit.fitted) if log_y else fit.fitted
    rmse = float(np.sqrt(np.sum((ys - curve) ** 2) / (len(ys) - 2)))
    return LoggedLine(across, up, float(fit.slopes[0]), fit.fitted, rmse)


def exact_percent(log_change: float) -> float:
    """The percentage change in y when ln y changes by so much.

    >>> round(exact_percent(0.05), 2), round(exact_percent(0.5), 2)
    (5.13, 64.87)
    """
    (change,) = column([log_change], "The change", at_least=1, varies=False)
    return 100 * math.expm1(change)


def _log(values: Column, name: str) -> Column:
    if values.min() <= 0:
        raise DataError(f"{name} has a value of zero or less, which has no logarithm.")
    return np.log(values)
