"""Multiple regression: its sums of squares, and the arithmetic of comparing two plans."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import Column, DataError, column, deviations


@dataclass(frozen=True)
class Fit:
    """A least-squares fit with an intercept."""

    intercept: float
    slopes: Column
    standard_errors: Column
    residuals: Column
    sst: float

    @property
    def n(self) -> int:
        return len(self.residuals)

    @property
    def p(self) -> int:
        return len(self.slopes)

    @property
    def sse(self) -> float:
        return float(self.residuals @ self.residuals)

    @property
    def r_squared(self) -> float:
        return max(0.0, 1 - self.sse / self.sst)

    @property
    def adjusted(self) -> float:
        return adjusted_r_squared(self.r_squared, self.n, self.p)

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.sse / (self.n - self.p - 1)))


def quick_fit(y: ArrayLike, predictors: ArrayLike) -> Fit:
    """Fit `y` on the columns of a table: what `smf.ols` does, fast enough to follow a slider.

    >>> quick_fit([89, 95, 85, 91], [[7, 40], [7, 50], [9, 50], [9, 60]]).slopes.round(2)
    array([-5. ,  0.6])
    """
    table = np.asarray(predictors)
    if table.ndim != 2:
        raise DataError("The predictors must be a table, with a column for each.")
    n, p = table.shape
    ys = column(y, "y", at_least=p + 2)
    if len(ys) != n:
        raise DataError(f"y has {len(ys)} values and the predictors have {n} rows.")
    centred, means = np.empty((n, p)), np.empty(p)
    for j in range(p):
        xs = column(table[:, j], f"Predictor {j + 1}")
        centred[:, j], means[j] = deviations(xs), xs.mean()
    dy = deviations(ys)
    slopes, _, rank, _ = np.linalg.lstsq(centred, dy)
    if rank < p:
        raise DataError("One predictor can be worked out from the others. Leave it out.")
    residuals = dy - centred @ slopes
    variances = np.diag(np.linalg.inv(centred.T @ centred)) * (residuals @ residuals) / (n - p - 1)
    intercept = float(ys.mean() - means @ slopes)
    return Fit(intercept, slopes.astype(float), np.sqrt(variances), residuals, float(dy @ dy))


def adjusted_r_squared(r_squared: float, n: int, p: int) -> float:
    """R² after a charge for each of the `p` predictors.

    >>> round(adjusted_r_squared(0.8588, n=24, p=3), 3)
    0.838
    """
    if n <= p + 1:
        raise DataError(f"A model with {p} predictors needs at least {p + 2} rows.")
    return 1 - (1 - r_squared) * (n - 1) / (n - p - 1)


def split_gap(
    slopes: Mapping[str, float], start: Mapping[str, float], end: Mapping[str, float]
) -> pd.DataFrame:
    """Each predictor's contribution to the change in the prediction from `start` to `end`.

    >>> split_gap({"Price": -5}, start={"Price": 9}, end={"Price": 7})
           start  end  change  slope  contribution
    Price    9.0  7.0    -2.0   -5.0          10.0
    """
    names = list(dict(start))
    given = {"start": dict(start), "end": dict(end), "slope": dict(slopes)}
    needed = {*names, *given["slope"]} - {"Intercept"}
    table = pd.DataFrame(index=names)
    for label, values in given.items():
        if absent := sorted(needed - set(values)):
            raise DataError(f"There is no {label} value for {', '.join(absent)}.")
        table[label] = column([values[name] for name in names], label, at_least=1, varies=False)
    table.insert(2, "change", table["end"] - table["start"])
    return table.assign(contribution=table["change"] * table["slope"])


def excel_layout(model: Any) -> list[pd.DataFrame]:
    """A statsmodels fit under the labels of the three blocks of Excel's Regression output."""
    statistics = {
        "Multiple R": np.sqrt(model.rsquared),
        "R Square": model.rsquared,
        "Adjusted R Square": model.rsquared_adj,
        "Standard Error": np.sqrt(model.mse_resid),
        "Observations": int(model.nobs),
    }
    anova = {
        "df": np.array([model.df_model, model.df_resid, model.nobs - 1], dtype=int),
        "SS": [model.ess, model.ssr, model.centered_tss],
    }
    coefficients = {
        "Coefficients": model.params,
        "Standard Error": model.bse,
        "t Stat": model.tvalues,
        "P-value": model.pvalues,
    }
    return [
        pd.DataFrame({"Regression Statistics": pd.Series(statistics, dtype=object)}),
        pd.DataFrame(anova, index=["Regression", "Residual", "Total"]).rename_axis(columns="ANOVA"),
        pd.DataFrame(coefficients),
    ]
