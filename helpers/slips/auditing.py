"""Slips in checking a regression's output. `model` is a fit from `smf.ols`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from helpers.marking.verdicts import Slips

WRONG_ROW = "That belongs to another predictor. Read along the row with the right name."
T_COLUMN = "That comes from the t column. The slopes are in the column headed coef."
SE_COLUMN = "That comes from the standard errors. The slopes are in the column headed coef."
ALONE = "That comes from one predictor at a time. Fit all the predictors together."
SHIFTED = "That starts with the intercept. Pick the slopes by name, and leave the intercept out."
PER_DOLLAR = "That is for one dollar. The column is in thousands, so its slope needs no scaling."
ROOT = "That is the square root of R². Give R² itself."
COUNT = "That is the number of hits. Divide it by the number of stores."
ADJUSTED = "That is adjusted R². The question asks for plain R²."
UNEXPLAINED = "That is the share left unexplained, SSE/SST. R² is what remains."
PER_CENT = "That is a percentage. The question asks for a fraction."
R_SQUARED = "That is R², a share of variation. Count the stores whose residual is small enough."
ONE_SIDED = "That counts every large negative residual as a hit. Take absolute values first."
MISSES = "That is the share of misses. Count the stores inside the margin."
NO_INTERCEPT = "The intercept is missing from that prediction."
ONE_UNIT = (
    "That interval is for a difference of one. Scale both ends to the difference asked about."
)
NORMAL = "That uses 1.96. With so few stores, the multiplier comes from the t distribution."
ALPHA = "The argument of conf_int is alpha, so 0.95 gives a 5% interval. Use 0.05."
NINETY = "That is a 90% interval. A 95% interval leaves 2.5% in each tail."
ONLY_ABOVE = "Your function misses values below the minimum. A range has two ends."
SIGNED = "Your function gives a negative number below the minimum. A distance is never negative."
NEVER_ZERO = (
    "Your function gives the distance to the nearer end even inside the range, where it is 0."
)


def of_slope(model: Any, name: str) -> Slips:
    """The slope of a column in thousands of dollars."""
    others = [each for each in model.params.index[1:] if each != name]
    rows = {f"{WRONG_ROW} That row is {other}.": model.params[other] for other in others}
    column = model.model.exog[:, model.params.index.get_loc(name)]
    return {
        **rows,
        T_COLUMN: model.tvalues[name],
        SE_COLUMN: model.bse[name],
        ALONE: np.polyfit(column, model.model.endog, 1)[0],
        PER_DOLLAR: model.params[name] / 1000,
    }


def of_slopes(model: Any) -> Slips:
    """Every slope of the model, in order."""
    design, response = model.model.exog[:, 1:], model.model.endog
    alone = [np.polyfit(column, response, 1)[0] for column in design.T]
    return {
        ALONE: alone,
        T_COLUMN: model.tvalues.iloc[1:],
        SE_COLUMN: model.bse.iloc[1:],
        SHIFTED: model.params.iloc[:-1],
    }


def of_r_squared(model: Any) -> Slips:
    """R² as a fraction."""
    r2 = model.rsquared
    return {ADJUSTED: model.rsquared_adj, UNEXPLAINED: 1 - r2, PER_CENT: 100 * r2, ROOT: r2**0.5}


def of_hit_rate(model: Any, margin: float) -> Slips:
    """The fraction of residuals within the margin."""
    hits = (model.resid.abs() <= margin).mean()
    return {
        R_SQUARED: model.rsquared,
        ONE_SIDED: (model.resid <= margin).mean(),
        MISSES: 1 - hits,
        PER_CENT: 100 * hits,
        COUNT: hits * model.nobs,
    }


def of_prediction(model: Any, plan: pd.DataFrame) -> Slips:
    """The prediction for a table of one row."""
    return {NO_INTERCEPT: plan.iloc[0] @ model.params[plan.columns]}


def of_interval(model: Any, name: str, difference: float) -> Slips:
    """The 95% interval for `difference` times a slope."""
    normal = model.params[name] + np.array([-1.96, 1.96]) * model.bse[name]
    return {
        ONE_UNIT: model.conf_int().loc[name],
        NORMAL: difference * normal,
        ALPHA: difference * model.conf_int(0.95).loc[name],
        NINETY: difference * model.conf_int(0.1).loc[name],
    }


def of_distance_outside() -> dict[str, Callable[[float, Any], float]]:
    """A function that says how far a value lies outside a column's range."""
    return {
        ONLY_ABOVE: lambda value, column: max(value - max(column), 0),
        SIGNED: lambda value, column: value - np.clip(value, min(column), max(column)),
        NEVER_ZERO: lambda value, column: min(abs(value - min(column)), abs(value - max(column))),
    }
