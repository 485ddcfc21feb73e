"""Slips in a whole analysis. Each `model` is a fitted statsmodels regression."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.marking.verdicts import Slips


def of_r(r: float) -> Slips:
    """For a correlation between two columns."""
    return {
        "That is r squared.": r**2,
        "That is the diagonal of the matrix: a column's correlation with itself.": 1,
    }


def of_coefficient(model: Any, name: str, alone: float) -> Slips:
    """`alone` is the slope when `name` is the only predictor."""
    others = model.params.drop(name).items()
    return {f"That is the coefficient in the {row} row.": value for row, value in others} | {
        "That is the slope with no other predictor in the model.": alone,
        "That is the standard error. The coefficient is in params.": model.bse[name],
        "That is the t statistic. The coefficient is in params.": model.tvalues[name],
    }


def of_interval(model: Any, name: str) -> Slips:
    """For the two ends of a coefficient's 95% confidence interval."""
    reach = np.array([-1, 1]) * model.bse[name]
    return {
        "That uses 1.96. Use t, as conf_int does.": model.params[name] + 1.96 * reach,
        "That is the 90% interval. Leave 2.5% in each tail.": model.conf_int(0.1).loc[name],
        "That is a 5% interval. The argument of conf_int is alpha, the share left out.": (
            model.conf_int(0.95).loc[name]
        ),
    }


def of_vif(model: Any, name: str, vif: float) -> Slips:
    """For the VIF of the predictor called `name`, whose right value is `vif`."""
    values = model.model.data.frame[name]
    uncentred = model.model.data.frame[model.params.index.drop([name, "Intercept"])]
    left = np.linalg.lstsq(uncentred, values)[1][0]
    closest = (uncentred.corrwith(values) ** 2).max()
    return {
        "That is 1 − R² of the auxiliary regression. The VIF is its reciprocal.": 1 / vif,
        "That is R² of the auxiliary regression. One step remains.": 1 - 1 / vif,
        "That uses the sales model's R². Regress the predictor on the other predictors.": (
            1 / (1 - model.rsquared)
        ),
        "The auxiliary regression needs an intercept.": (values**2).sum() / left,
        "That uses only the closest other predictor. Regress on all of them.": 1 / (1 - closest),
        "That is the factor on the standard error. The VIF is its square.": np.sqrt(vif),
    }


def of_percentage(slope: float) -> Slips:
    """For the exact percentage change that a slope on the log scale stands for."""
    return {
        "That is the approximation 100b. The question asks for the exact change.": 100 * slope,
        "That is a fraction. Give it in per cent.": np.expm1(slope),
        "That is still the coefficient on the log scale.": slope,
        "Subtract 1 from the factor to get the change.": 100 * np.exp(slope),
        "That uses base-10 logs. np.log is the natural log.": 100 * np.expm1(slope / np.log(10)),
    }


def of_forecasts(frame: pd.DataFrame, lesson_plan: pd.DataFrame) -> Slips:
    """For a table of forecast, lower and upper, from a log model's `summary_frame()`.

    `lesson_plan` is the same frame at the lesson's discount.
    """

    def table(logs: pd.DataFrame, kind: str) -> pd.DataFrame:
        ends = logs[["mean", f"{kind}_ci_lower", f"{kind}_ci_upper"]]
        return ends.set_axis(["forecast", "lower", "upper"], axis=1)

    return {
        "That is still on the log scale. Transform it back.": table(frame, "obs"),
        "That is the interval for the mean. One week needs the obs_ci columns.": (
            np.exp(table(frame, "mean"))
        ),
        "That uses the lesson's discount. This question has another.": (
            np.exp(table(lesson_plan, "obs"))
        ),
    }
