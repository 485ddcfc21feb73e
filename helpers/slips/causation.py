"""Slips in adjusting, in reading an experiment and in scoring a model on new rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from helpers.marking.verdicts import Slips
from helpers.working.causation import holdout_errors
from helpers.working.diagnostics import fit

SQUARED = "That is r squared. The question asks for r, with its sign."
SIGN_LOST = "The sign is wrong. The root of R² does not carry the direction."
SPEARMAN = "That is Spearman's rank correlation. The question asks for Pearson's r."
SWAPPED = "That regresses Adverts on Sales. The response goes on the left of the ~."
OTHER_MODEL = "That slope comes from a model with other predictors. Check the formula."
OTHER_ROW = "That is the slope of another predictor. Read the row for Adverts."
INTERCEPT = "That is the intercept's row, which describes the days with no advertising."
NORMAL = "That uses 1.96. Take the multiplier from the t distribution, as conf_int does."
ALPHA = "The argument of conf_int is alpha, so 0.95 gives a 5% interval. Use 0.05."
NINETY = "That is a 90% interval. A 95% interval leaves 2.5% in each tail."
BEFORE_AFTER = "That is the treated group's whole change. Take away the comparison group's change."
AFTER_ONLY = "That is the gap afterwards. The groups already differed before the change."
REVERSED = "The subtraction is backwards. Start from the change in the group that was treated."
NO_ROOT = "That is the mean squared error. Take its square root."
ABSOLUTE = "That is the mean absolute error. Square the errors before you average them."
CENTRED = (
    "That is the standard deviation of the errors, which hides a steady over- or underestimate."
)
DEGREES = "That divides by n − p − 1. To score predictions, divide by the number of rows scored."
LEAKED = "That model was fitted to every row, so it had seen the answers. Fit to the training days."
REFITTED = "That model was fitted to the rows being scored. Fit to the training days only."
TRAINING = "That scores the training days, which the model has already seen."
VALIDATION = "That scores the validation days, which you used to choose. Score the test days."


def of_correlation(x: pd.Series, y: pd.Series) -> Slips:
    """Pearson's r, where it is negative."""
    r = x.corr(y)
    return {SQUARED: r**2, SIGN_LOST: -r, SPEARMAN: x.rank().corr(y.rank())}


def of_advert_slopes(days: pd.DataFrame) -> list[Slips]:
    """The slope of Adverts: alone, with Temperature, and with Visitors as well."""
    columns = [days[name] for name in ("Adverts", "Temperature", "Visitors")]
    raw, adjusted, full = (fit(days["Sales"], *columns[:count]).slopes for count in (1, 2, 3))
    without_heat = fit(days["Sales"], days["Adverts"], days["Visitors"]).slopes[0]
    return [
        {SWAPPED: fit(days["Adverts"], days["Sales"]).slopes[0], OTHER_MODEL: adjusted[0]},
        {OTHER_MODEL: raw[0], OTHER_ROW: adjusted[1]},
        {OTHER_MODEL: without_heat, OTHER_ROW: full[2]},
    ]


def of_interval(model: Any, name: str) -> Slips:
    """The 95% interval for a slope of a fit from `smf.ols`."""
    return {
        INTERCEPT: model.conf_int().loc["Intercept"],
        NORMAL: model.params[name] + np.array([-1.96, 1.96]) * model.bse[name],
        ALPHA: model.conf_int(0.95).loc[name],
        NINETY: model.conf_int(0.1).loc[name],
    }


def of_difference_in_differences(treated: Sequence[float], control: Sequence[float]) -> Slips:
    """Each group is its mean before and its mean after."""
    (before, after), (control_before, control_after) = treated, control
    return {
        BEFORE_AFTER: after - before,
        AFTER_ONLY: after - control_after,
        REVERSED: (control_after - control_before) - (after - before),
    }


def of_rmse_function() -> dict[str, Callable[[Any, Any], float]]:
    """A function of observed and predicted values."""
    return {
        NO_ROOT: lambda observed, predicted: np.mean((observed - predicted) ** 2),
        ABSOLUTE: lambda observed, predicted: np.mean(abs(observed - predicted)),
        CENTRED: lambda observed, predicted: np.std(observed - predicted),
    }


def score(days: pd.DataFrame, predictors: Sequence[str], *fitted_on: str) -> pd.Series:
    """The RMSE on each part of `days`, of a model fitted to the parts named."""
    parts = days["Part"].to_numpy()
    errors = holdout_errors(days, predictors, np.isin(parts, fitted_on))
    return pd.Series({part: np.sqrt(np.mean(errors[parts == part] ** 2)) for part in set(parts)})


def of_score_table(
    days: pd.DataFrame, candidates: Mapping[str, Sequence[str]], right: pd.DataFrame
) -> Slips:
    """The columns train and validation, with a row for each candidate."""

    def table(*fitted_on: str) -> pd.DataFrame:
        rows = {name: score(days, each, *fitted_on) for name, each in candidates.items()}
        return pd.DataFrame(rows).T[right.columns]

    n, p = (days["Part"] == "train").sum(), np.array([len(each) for each in candidates.values()])
    return {
        NO_ROOT: right**2,
        DEGREES: right.mul(np.sqrt(n / (n - p - 1)), axis="index"),
        LEAKED: table("train", "validation", "test"),
        REFITTED: table("validation"),
    }


def of_test_score(days: pd.DataFrame, predictors: Sequence[str]) -> Slips:
    """The RMSE on the test days, of a model fitted to the training days."""
    honest = score(days, predictors, "train")
    return {
        TRAINING: honest["train"],
        VALIDATION: honest["validation"],
        NO_ROOT: honest["test"] ** 2,
        LEAKED: score(days, predictors, "train", "validation", "test")["test"],
        REFITTED: score(days, predictors, "test")["test"],
    }
