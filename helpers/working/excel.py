"""Regression output as a spreadsheet would lay it out."""

from typing import Any

import numpy as np
import pandas as pd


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
