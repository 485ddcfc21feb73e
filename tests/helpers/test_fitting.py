"""The one quick regression agrees with statsmodels, and explains what it cannot fit."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from helpers.columns import DataError
from helpers.working.fitting import quick_fit


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_statsmodels(seed, offset):
    random, p = np.random.default_rng(seed), 1 + seed % 4
    x = random.integers(0, 50, (30, p)) * 10.0 ** random.integers(0, 4, p)
    y, new = x @ (1 / x.std(axis=0)) + random.normal(size=30), 1.5 * x[:3]
    ours, theirs = quick_fit(y, x + offset), sm.OLS(y, sm.add_constant(x)).fit()
    influence, forecast = theirs.get_influence(), theirs.get_prediction(np.c_[np.ones(3), new])
    pairs = [
        (ours.slopes, theirs.params[1:]),
        (ours.standard_errors, theirs.bse[1:]),
        (ours.p_values, theirs.pvalues[1:]),
        (ours.intervals, theirs.conf_int()[1:]),
        (ours.fitted, theirs.fittedvalues),
        (ours.r_squared, theirs.rsquared),
        (ours.adjusted, theirs.rsquared_adj),
        (ours.rmse**2, theirs.mse_resid),
        (ours.leverage, influence.hat_matrix_diag),
        (ours.cooks_d, influence.cooks_distance[0]),
        (ours.predict(new + offset), forecast.predicted),
        (ours.mse * ours.leverage_at(new + offset), forecast.se**2),
        (quick_fit(y, x).intercept, theirs.params[0]),
    ]
    for mine, expected in pairs:
        assert mine == pytest.approx(expected, rel=1e-5)


def test_predictors_may_be_columns_tables_or_both():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 4)), columns=list("yabc"))
    together = quick_fit(table.y, table[["a", "b", "c"]]).slopes
    assert quick_fit(table.y, list(table.a), table[["b", "c"]]).slopes == pytest.approx(together)


def test_with_no_predictor_it_guesses_the_mean():
    fit = quick_fit([1, 2, 6])
    assert (fit.intercept, fit.r_squared) == pytest.approx((3, 0))


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: quick_fit([1, 2, 4, 5], [[1], [2], [3]]), "3 rows"),
        (lambda: quick_fit([1, 2, 4], [1, np.nan, 3]), "missing"),
        (lambda: quick_fit([1, 2, 4], pd.Series([1, None, 3], dtype="Int64")), "missing"),
        (lambda: quick_fit([1, 2, 4], [1, np.inf, 3]), "infinite"),
        (lambda: quick_fit([1, 2, 4], ["a", "b", "c"]), "text, such as 'a'"),
        (lambda: quick_fit([1, 2, 4], [5, 5, 5]), "constant"),
        (lambda: quick_fit([1, 2, 4], [[1, 3], [2, 1], [3, 7]]), "at least 4"),
        (lambda: quick_fit([1, 2, 4, 3], [1, 2, 3, 4], [2e6, 4e6, 6e6, 8e6]), "from the others"),
        (lambda: quick_fit([1, 2, 4], [1, 2, 3]).predict([1, 2]), "one for each predictor"),
        (lambda: quick_fit([2, 4, 6], [1, 2, 3]).cooks_d, "perfect"),
        (lambda: quick_fit([1, 2, 4, 9], [0, 0, 0, 1]).cooks_d, "by itself"),
    ],
)
def test_bad_input_is_explained(call, advice):
    with pytest.raises(DataError, match=advice):
        call()
