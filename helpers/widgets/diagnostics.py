"""Name what is wrong with a set of residuals, and move one point about."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from helpers.own import Student
from helpers.own.diagnostics import bakery
from helpers.plots import diagnostics as plots
from helpers.widgets import controls
from helpers.widgets.live import LiveFigure

SIGNS = {
    "curve": "the left panel bends, so the line is too high in some places and too low in others",
    "funnel": "the left panel spreads out as the fitted values grow",
    "autocorrelation": "the middle panel has long runs on one side of zero",
    "skew": "the Q-Q plot bows, with a long upper tail and a short lower one",
    "nothing": "there is an even band, no long runs and a nearly straight Q-Q plot",
}
CASES = [1, 2, 4, 0, 3, 2, 0, 4, 3, 1]


def name_the_violation() -> LiveFigure:
    """Ten simulated data sets, each with at most one fault for the student to name."""
    settings = np.eye(5, 4)[CASES]
    cases = [bakery(Student("lesson"), f"case {k}", row) for k, row in enumerate(settings)]

    def draw(axes: Sequence[Axes], case: int, guess: str) -> str:
        days, fault = cases[case - 1], list(SIGNS)[CASES[case - 1]]
        plots.mystery(axes, days.orders.to_numpy(), days.hours.to_numpy())
        if guess == "?":
            return f"Three residual plots for data set {case}. What, if anything, is wrong?"
        if guess == fault:
            return f"✓ Right: {SIGNS[fault]}."
        return f"✗ Not yet. That is the answer when {SIGNS[guess]}. Look again."

    case = controls.slider("Data set", 1, len(CASES), 1)
    guess = controls.options("What is wrong?", ["?", *SIGNS])
    case.observe(lambda _: setattr(guess, "value", "?"), "value")
    return LiveFigure(draw, {"case": case, "guess": guess}, size=(7.6, 2.9), ncols=3, sharey=True)


def move_one_point() -> LiveFigure:
    """Drag one point, and watch its leverage, its Cook's D and the line."""
    across = controls.slider("Diamond's x", 0.0, 16.0, 4.0, 0.1)
    up = controls.slider("Diamond's y", 0.0, 15.0, 6.1, 0.1)

    def move(x: float, y: float, _: bool) -> None:
        across.value, up.value = round(x, 1), round(y, 1)

    figure = LiveFigure(plots.one_point, {"x": across, "y": up})
    figure.on_drag(move)
    return figure
