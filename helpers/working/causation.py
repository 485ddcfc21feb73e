"""Simulated kiosks whose causes are known, and the error of a model on rows it has not seen."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.columns import Column, DataError, paired
from helpers.working.diagnostics import fit


def kiosk_days(effect: float, pull: float, lottery: bool, seed: int = 0) -> dict[str, Column]:
    """150 days of temperature (°C), advertising (dollars) and sales (cones).

    Each dollar sells `effect` cones, and each degree 12. The manager spends `pull` dollars more for
    each degree, unless a lottery deals the same budgets out to the days at random.
    """
    random, days = np.random.RandomState(seed), 150
    temperature = random.uniform(14, 32, days)
    adverts = 60 + pull * (temperature - 23) + random.uniform(-22, 22, days)
    luck, order = random.normal(0, 25, days), random.permutation(days)
    adverts = adverts[order] if lottery else adverts
    sales = 20 + effect * adverts + 12 * temperature + luck
    return {"Temperature": temperature, "Adverts": adverts, "Sales": sales}


def warm_days(days: int, seed: int) -> tuple[Column, Column]:
    """Temperatures spread evenly from 14 to 32 °C, and sales that level off in great heat."""
    temperature = np.linspace(14, 32, days)
    luck = np.random.RandomState(seed).normal(0, 30, days)
    return temperature, 420 - 1.1 * (temperature - 29) ** 2 + luck


def rms_error(observed: ArrayLike, predicted: ArrayLike) -> float:
    """The root of the mean squared error. It divides by n, as is usual for scoring predictions.

    >>> rms_error([10, 20], [11, 13])
    5.0
    """
    actual, forecast = paired(observed, predicted, at_least=1, varies=False)
    return float(np.sqrt(np.mean((actual - forecast) ** 2)))


def holdout_errors(
    days: Mapping[str, ArrayLike], predictors: Sequence[str], fitted_on: ArrayLike
) -> Column:
    """Observed − predicted Sales for every row, from a model that saw only the rows marked True.

    >>> days = {"x": [1, 2, 3, 4], "Sales": [2, 4, 6, 11]}
    >>> float(holdout_errors(days, ["x"], [True, True, True, False])[-1].round(6))
    3.0
    """
    pairs = [paired(days[name], days["Sales"]) for name in predictors]
    design, sales = np.column_stack([x for x, _ in pairs]), pairs[0][1]
    seen = np.asarray(fitted_on)
    if seen.dtype != bool or seen.shape != sales.shape:
        raise DataError("fitted_on needs one True or False for every row.")
    slopes = fit(sales[seen], *design[seen].T).slopes
    return np.asarray(sales - sales[seen].mean() - (design - design[seen].mean(axis=0)) @ slopes)
