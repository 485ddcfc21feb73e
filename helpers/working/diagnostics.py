"""The working behind Cook's distance: refit without one row, and see what moves."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import DataError, paired
from helpers.working.fitting import quick_fit


def leave_one_out(x: ArrayLike, y: ArrayLike, row: int) -> pd.DataFrame:
    """How far each fitted value moves when the row at position `row` is left out of the fit.

    >>> leave_one_out([1, 2, 3, 4, 5], [2, 3, 5, 4, 6], row=3).round(3).tail(2)
         x    y  fitted  fitted_without  squared_shift
    3  4.0  4.0     4.9           5.286          0.149
    4  5.0  6.0     5.8           6.314          0.264
    """
    xs, ys = paired(x, y, at_least=4)
    if row not in range(len(xs)):
        raise DataError(f"row must be a position from 0 to {len(xs) - 1}.")
    kept = np.arange(len(xs)) != row
    without = quick_fit(ys[kept], xs[kept]).predict(xs[:, None])
    table = pd.DataFrame({"x": xs, "y": ys, "fitted": quick_fit(ys, xs).fitted})
    return table.assign(fitted_without=without, squared_shift=(table.fitted - without) ** 2)
