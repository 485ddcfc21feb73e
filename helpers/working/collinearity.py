"""How much of each predictor the others explain, and what that does to a fit."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import Column, DataError, column, deviations


def vif_table(predictors: pd.DataFrame) -> pd.DataFrame:
    """Each predictor's R² on the others, its VIF, and the factor on its standard error.

    >>> vif_table(pd.DataFrame({"x": [1, 2, 3, 4, 5], "z": [2, 3, 5, 4, 6]})).round(2)
       R² on the others   VIF  SE factor
    x              0.81  5.26       2.29
    z              0.81  5.26       2.29
    """
    if not isinstance(predictors, pd.DataFrame) or predictors.shape[1] < 2:
        raise DataError("A VIF needs a table with at least two predictors as its columns.")
    rows = predictors.shape[1] + 1
    columns = [column(values, str(name), at_least=rows) for name, values in predictors.items()]
    centred = np.column_stack([deviations(values) for values in columns])
    if np.linalg.eigvalsh(np.corrcoef(centred.T))[0] < 1e-10:
        raise DataError("One predictor can be worked out exactly from the others. Leave one out.")
    vif = vifs(centred)
    working = {"R² on the others": 1 - 1 / vif, "VIF": vif, "SE factor": np.sqrt(vif)}
    return pd.DataFrame(working, index=predictors.columns)


def vifs(predictors: ArrayLike) -> Column:
    """The VIFs of the columns, which are the diagonal of their inverse correlation matrix."""
    return np.diag(np.linalg.inv(np.corrcoef(np.asarray(predictors).T)))


def repeated_samples(r: float, n: int, samples: int = 300) -> tuple[Column, Column]:
    """Simulate y = x₁ + x₂ + error, where the predictors have correlation `r`, and fit each sample.

    Returns the first sample's predictors and every sample's slopes, each as two columns.
    """
    if not -1 < r < 1 or n < 4:
        raise DataError("r must lie strictly between −1 and 1, and n must be at least 4.")
    first, spare, error = np.random.RandomState(9).standard_normal((3, samples, n))
    x = np.stack([first, r * first + np.sqrt(1 - r**2) * spare], axis=1)
    y = x.sum(axis=1) + 2 * error
    centred = x - x.mean(axis=2, keepdims=True)
    b = np.linalg.solve(centred @ centred.transpose(0, 2, 1), centred @ y[..., None])
    return x[0].T, b[..., 0]
