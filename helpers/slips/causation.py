"""Slips in adjusting, in reading an experiment and in scoring a model on new rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from helpers.marking.verdicts import Slips, close, half_unit
from helpers.working.causation import holdout_errors, rms_error
from helpers.working.diagnostics import fit

Measure = Callable[[Any, Any], float]
"""Scores predictions, given the observed and the predicted values."""

SQUARED = "That is r squared. The question asks for r, with its sign."
SIGN_LOST = "The sign is wrong. The root of R² does not carry the direction."
SPEARMAN = "That is Spearman's rank correlation. The question asks for Pearson's r."
DROPPED = "dropna() also drops penguins whose sex is missing. Keep all with both bill measurements."
AVERAGED = "That averages the species' correlations. Pool the rows, then find one correlation."
SWAPPED = "That regresses Adverts on Sales. The response goes on the left of the ~."
OTHER_MODEL = "That slope comes from a model with other predictors. Check the formula."
OTHER_ROW = "That is the slope of another predictor. Read the row for Adverts."
INTERCEPT = "That is the intercept's row, which describes the days with no advertising."
BACKWARDS = "The sign is reversed. Take the other days' mean from the advertised days' mean."
NORMAL = "That uses 1.96. Take the multiplier from the t distribution, as conf_int does."
ALPHA = "The argument of conf_int is alpha, so 0.95 gives a 5% interval. Use 0.05."
NINETY = "That is a 90% interval. A 95% interval leaves 2.5% in each tail."
BEFORE_AFTER = "That is the treated group's whole change. Take away the comparison group's change."
AFTER_ONLY = "That is the gap afterwards. The groups already differed before the change."
REVERSED = "The subtraction is backwards. Start from the change in the group that was treated."
NO_ROOT = "That is the mean squared error. Take its square root."
NO_MEAN = "That is the root of the sum of the squares. Divide by n before you take the root."
ONE_FEWER = "That divides by n − 1. To score predictions, divide by n."
ABSOLUTE = "That is the mean absolute error. Square the errors before you average them."
CENTRED = (
    "That is the standard deviation of the errors, which hides a steady over- or underestimate."
)
DEGREES = "That divides by n − p − 1. To score predictions, divide by the number of rows scored."
LEAKED = "That model was fitted to every row, so it had seen the answers. Fit to the training days."
REFITTED = "That model was fitted to the rows being scored. Fit to the training days only."
WITH_VALIDATION = "That model was refitted with the validation days. Keep the training days' fit."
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


def of_rmse_function() -> dict[str, Measure]:
    """A function of observed and predicted values."""
    return {
        NO_ROOT: lambda observed, predicted: np.mean((observed - predicted) ** 2),
        ABSOLUTE: lambda observed, predicted: np.mean(abs(observed - predicted)),
        CENTRED: lambda observed, predicted: np.std(observed - predicted),
        NO_MEAN: lambda observed, predicted: np.sqrt(np.sum((observed - predicted) ** 2)),
        ONE_FEWER: lambda observed, predicted: np.sqrt(
            np.sum((observed - predicted) ** 2) / (len(observed) - 1)
        ),
    }


def measure_behind(results: Any, probes: Sequence[tuple[Any, Any]]) -> Measure:
    """The faulty measure that gives these results on the probes, or else the RMSE."""
    for measure in of_rmse_function().values():
        if close(results, [measure(*probe) for probe in probes], half_unit(4)):
            return measure
    return rms_error


def score(
    days: pd.DataFrame, predictors: Sequence[str], *fitted_on: str, measure: Measure = rms_error
) -> pd.Series:
    """The score on each part of `days`, of a model fitted to the parts named."""
    parts = days["Part"].to_numpy()
    errors = holdout_errors(days, predictors, np.isin(parts, fitted_on))
    sales = days["Sales"].to_numpy()
    rows = {part: parts == part for part in set(parts)}
    return pd.Series({part: measure(sales[at], (sales - errors)[at]) for part, at in rows.items()})


def score_table(
    days: pd.DataFrame,
    candidates: Mapping[str, Sequence[str]],
    *fitted_on: str,
    measure: Measure = rms_error,
) -> pd.DataFrame:
    """A row of scores for each candidate."""
    rows = [score(days, each, *fitted_on, measure=measure) for each in candidates.values()]
    return pd.DataFrame(rows, index=list(candidates))


def of_score_table(
    days: pd.DataFrame, candidates: Mapping[str, Sequence[str]], right: pd.DataFrame
) -> Slips:
    """The columns train and validation, with a row for each candidate."""
    n, p = (days["Part"] == "train").sum(), np.array([len(each) for each in candidates.values()])
    return {
        NO_ROOT: right**2,
        DEGREES: right.mul(np.sqrt(n / (n - p - 1)), axis="index"),
        LEAKED: score_table(days, candidates, "train", "validation", "test")[right.columns],
        REFITTED: score_table(days, candidates, "validation")[right.columns],
    }


def of_test_score(days: pd.DataFrame, predictors: Sequence[str]) -> Slips:
    """The RMSE on the test days, of a model fitted to the training days."""
    honest = score(days, predictors, "train")
    return {
        TRAINING: honest["train"],
        VALIDATION: honest["validation"],
        NO_ROOT: honest["test"] ** 2,
        LEAKED: score(days, predictors, "train", "validation", "test")["test"],
        WITH_VALIDATION: score(days, predictors, "train", "validation")["test"],
        REFITTED: score(days, predictors, "test")["test"],
    }
