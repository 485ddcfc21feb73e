"""Residuals, leverage and Cook's distance, with the working on show."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import Column, DataError, deviations, paired


class Fit(NamedTuple):
    """A slope and its standard error for each predictor; the rest have a value for each row."""

    slopes: Column
    standard_errors: Column
    fitted: Column
    residuals: Column
    leverage: Column

    @property
    def mse(self) -> float:
        """SSE / (n − p − 1)."""
        return float(self.residuals @ self.residuals / (len(self.fitted) - len(self.slopes) - 1))

    @property
    def cooks_d(self) -> Column:
        """Cook's distance by the shortcut that needs no refitting: residual and leverage alone."""
        if np.isclose(self.leverage, 1).any():
            raise DataError("One row fixes a slope by itself, so there is no fit without it.")
        if self.mse <= 1e-20 * self.fitted.var():
            raise DataError("The fit is perfect, so there is no MSE to measure a change against.")
        pull = self.leverage / (1 - self.leverage) ** 2
        return self.residuals**2 * pull / ((len(self.slopes) + 1) * self.mse)


def fit(y: ArrayLike, *predictors: ArrayLike) -> Fit:
    """Least squares with an intercept, quick enough for a widget or a simulation.

    >>> fit([2, 3, 5, 4, 6], [1, 2, 3, 4, 5]).leverage.round(2)
    array([0.6, 0.3, 0.2, 0.3, 0.6])
    """
    if not predictors:
        raise DataError("A regression needs at least one predictor.")
    pairs = [paired(x, y, at_least=len(predictors) + 2) for x in predictors]
    design, response = np.column_stack([deviations(x) for x, _ in pairs]), pairs[0][1]
    if np.linalg.matrix_rank(design) < len(predictors):
        raise DataError("One predictor is an exact combination of the others. Leave it out.")
    solver = np.linalg.pinv(design)
    slopes = solver @ deviations(response)
    residuals = deviations(response) - design @ slopes
    mse = residuals @ residuals / (len(response) - len(slopes) - 1)
    leverage = 1 / len(response) + (design * solver.T).sum(axis=1)
    errors = np.sqrt(mse * (solver**2).sum(axis=1))
    return Fit(slopes, errors, response - residuals, residuals, leverage)


def leave_one_out(x: ArrayLike, y: ArrayLike, row: int) -> pd.DataFrame:
    """How far each fitted value moves when the row at position `row` is left out of the fit.

    >>> leave_one_out([1, 2, 3, 4, 5], [2, 3, 5, 4, 6], row=3).round(3).tail(2)
         x    y  fitted  fitted_without  squared_shift
    3  4.0  4.0     4.9           5.286          0.149
    4  5.0  6.0     5.8           6.314          0.264
    """
    xs, ys = paired(x, y, at_least=4)
    if row not in range(len(xs)):
        raise DataError(f"row must be a position from 0 to {len(xs) - 1}.")
    kept = np.arange(len(xs)) != row
    others = fit(ys[kept], xs[kept])
    without = others.fitted[0] + others.slopes[0] * (xs - xs[kept][0])
    table = pd.DataFrame({"x": xs, "y": ys, "fitted": fit(ys, xs).fitted})
    return table.assign(fitted_without=without, squared_shift=(table.fitted - without) ** 2)
