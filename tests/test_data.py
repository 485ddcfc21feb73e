"""The data sets reproduce every published figure, to the digits that were printed."""

import re
from functools import cache
from operator import attrgetter

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from helpers import data

PUBLISHED = pd.read_csv(data.folder() / "published_values.csv", dtype=str, keep_default_na=False)
ROWS = list(PUBLISHED.itertuples(index=False))
MISPRINTS = [row for row in ROWS if row.misprinted_as]

OF_TABLE = {
    "min": lambda table, term: table[term].min(),
    "max": lambda table, term: table[term].max(),
    "r": lambda table, term: correlation(table, term),
    "r (matrix)": lambda table, term: table.corr(numeric_only=True).loc[*term.split(",")],
    "r^2": lambda table, term: correlation(table, term) ** 2,
}
OF_MODEL = {
    "n": attrgetter("nobs"),
    "r_squared": attrgetter("rsquared"),
    "adj_r_squared": attrgetter("rsquared_adj"),
    "SST": attrgetter("centered_tss"),
    "SSR": attrgetter("ess"),  # statsmodels' own ssr is the residual sum
    "SSE": attrgetter("ssr"),
    "r_squared (percent)": lambda model: 100 * model.rsquared,
    "SSR share (percent)": lambda model: 100 * model.ess / model.centered_tss,
    "SSE share (percent)": lambda model: 100 * model.ssr / model.centered_tss,
}
OF_TERM = {
    "coefficient": lambda model, term: model.params[term],
    "std_error": lambda model, term: model.bse[term],
    "t": lambda model, term: model.tvalues[term],
    "p": lambda model, term: model.pvalues[term],
    "prediction": lambda model, term: prediction(model, term),
    "prediction difference": lambda model, term: np.subtract(
        *(prediction(model, scenario) for scenario in term.split(" - "))
    ),
    "growth percent per year (approximation 100*b)": lambda model, term: 100 * model.params[term],
    "percent fall in demand for +1% price": lambda model, term: (
        100 * (1 - 1.01 ** model.params[term])
    ),
}


def correlation(table, pair):
    x, y = pair.split(",")
    return table[x].corr(table[y])


def prediction(model, scenario):
    """A scenario's inputs are spelt out in the row that publishes its prediction."""
    (term,) = PUBLISHED.term[
        PUBLISHED.term.str.startswith(scenario) & PUBLISHED.term.str.contains("=")
    ]
    inputs = {name: [float(value)] for name, value in re.findall(r"(\w+)=([\d.]+)", term)}
    return model.predict(pd.DataFrame(inputs)).item()


@cache
def fit(dataset, formula):
    table = data.load(dataset)
    if dataset == "deliveries":
        table = table.assign(REGA=1 * (table.Region == "A"), REGB=1 * (table.Region == "B"))
    return smf.ols(formula, data=table).fit()


def computed(row):
    if not row.model_formula:
        return OF_TABLE[row.quantity](data.load(row.dataset), row.term)
    model = fit(row.dataset, row.model_formula)
    return OF_TERM[row.quantity](model, row.term) if row.term else OF_MODEL[row.quantity](model)


def prints_as(value, printed):
    if printed.startswith("<"):
        return value < float(printed.removeprefix("<"))
    digits = printed.removesuffix("%")
    return f"{value:.{len(digits.partition('.')[2])}f}" == digits


def label(row):
    return " | ".join(filter(None, row[:4]))


@pytest.mark.parametrize("row", ROWS, ids=label)
def test_the_published_figure_is_reproduced(row):
    value = computed(row)
    assert prints_as(value, row.value), value


@pytest.mark.parametrize("row", MISPRINTS, ids=label)
def test_the_misprint_is_not_reproduced(row):
    assert not prints_as(computed(row), row.misprinted_as)
