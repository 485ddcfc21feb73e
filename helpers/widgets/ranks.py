"""Pearson beside Spearman, as a curve bends or one point runs away."""

from helpers.plots import ranks as pictures
from helpers.widgets.controls import slider
from helpers.widgets.live import LiveFigure


def bend_the_curve() -> LiveFigure:
    """Bend a rising line either way without changing the order of its points."""
    controls = {"amount": slider("Bend", -8.0, 8.0, 0.0, 0.5)}
    return LiveFigure(pictures.bend, controls, size=(6.8, 3.4), ncols=2)


def runaway_point() -> LiveFigure:
    """Change the price of one coffee."""
    controls = {"price": slider("Price of H (USD per kg)", 10, 200, 40)}
    return LiveFigure(pictures.runaway, controls, size=(6.8, 3.4), ncols=2)
