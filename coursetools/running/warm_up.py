"""Use each imported library once, so that its first-call costs are paid before the fork."""

import io
import sys
from contextlib import suppress
from functools import cache

from coursetools.running.shell import Shell, evaluate

EXERCISES = {
    "pandas": """
import numpy as np, pandas as pd
from IPython.display import display
table = pd.DataFrame({"x": np.arange(24.0), "y": np.arange(24.0) ** 2 % 7, "g": list("ab") * 12})
display(table.describe().round(2), table.groupby("g").mean(), table[["x", "y"]].corr(), table.x)
pd.read_csv(io.StringIO(table.to_csv()))
""",
    "statsmodels.formula.api": """
import statsmodels.formula.api as smf
fit = smf.ols("y ~ np.log(x + 1) * C(g)", table).fit()
display(fit.summary(), fit.get_prediction(table).summary_frame(), fit.get_influence().resid)
""",
    "matplotlib.pyplot": """
import matplotlib.pyplot as plt
table.plot.scatter("x", "y", title="$x$", label="y").plot([0, 1], "--")
plt.savefig(io.BytesIO(), dpi=72)
plt.close("all")
""",
}
_names: dict[str, object] = {"io": io}


def exercise(shell: Shell) -> None:
    """Run the exercises of whichever libraries are imported, each at most once."""
    for library in EXERCISES:
        if library in sys.modules:
            _exercise(shell, library)


@cache
def _exercise(shell: Shell, library: str) -> None:
    with suppress(Exception):  # a library that fails here will fail in the notebook, and be shown
        evaluate(shell, EXERCISES[library], _names)
