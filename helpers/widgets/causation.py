"""A confounder to switch in and out, and a model to overfit."""

from helpers.plots import causation as plots
from helpers.widgets import controls
from helpers.widgets.live import LiveFigure


def confounder_lab() -> LiveFigure:
    """Set what advertising really does, then try to recover it by adjusting or by a lottery."""
    settings = {
        "effect": controls.slider("True effect (cones per USD)", 0.0, 2.0, 1.0, 0.5),
        "pull": controls.slider("Extra budget per °C (USD)", -3.0, 3.0, 3.0, 0.5),
        "adjust": controls.switch("Hold temperature fixed in the model"),
        "lottery": controls.switch("Assign the budgets by lottery"),
    }
    return LiveFigure(plots.confounding, settings, size=(6.8, 3.5), ncols=2, width_ratios=[4, 1])


def training_against_test() -> LiveFigure:
    """Make a curve more flexible, and watch its two errors part."""
    degree = controls.slider("Degree of the polynomial", plots.DEGREES[0], plots.DEGREES[-1], 1)
    return LiveFigure(plots.overfitting, {"degree": degree}, size=(7.2, 3.3), ncols=2)
