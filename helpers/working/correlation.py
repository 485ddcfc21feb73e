"""Pearson's r, worked as it would be on paper."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import deviations, paired


def worksheet(x: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Deviations, products and squares. The last three totals are Sxy, Sxx and Syy.

    >>> worksheet([1, 2, 3], [2, 6, 4])
             x     y   dx   dy  product  dx²  dy²
    1      1.0   2.0 -1.0 -2.0      2.0  1.0  4.0
    2      2.0   6.0  0.0  2.0      0.0  0.0  4.0
    3      3.0   4.0  1.0  0.0      0.0  1.0  0.0
    Total  6.0  12.0  0.0  0.0      2.0  2.0  8.0
    """
    xs, ys = paired(x, y, varies=False)
    dx, dy = deviations(xs), deviations(ys)
    columns = {"x": xs, "y": ys, "dx": dx, "dy": dy, "product": dx * dy, "dx²": dx**2, "dy²": dy**2}
    table = pd.DataFrame(columns, index=range(1, len(xs) + 1))
    table.loc["Total"] = table.sum()
    return table + 0.0  # turns −0.0 into 0.0


def pearson_r(x: ArrayLike, y: ArrayLike) -> float:
    """Sxy / √(Sxx Syy).

    >>> pearson_r([1, 2, 3, 4, 5], [2, 3, 5, 4, 6])
    0.9
    """
    dx, dy = map(deviations, paired(x, y))
    return float(np.clip(dx @ dy / np.sqrt((dx @ dx) * (dy @ dy)), -1, 1))
