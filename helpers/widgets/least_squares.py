"""Fit a line by eye, and watch the two regression lines close."""

from helpers.plots import least_squares as pictures
from helpers.widgets.controls import slider, switch
from helpers.widgets.live import LiveFigure


def fit_by_eye() -> LiveFigure:
    """Move a line through the five months to shrink the squares on its residuals."""
    controls = {
        "intercept": slider("Intercept", *pictures.INTERCEPTS, 2.8, 0.1),
        "slope": slider("Slope", *pictures.SLOPES, 0.4, 0.05),
        "reveal": switch("Show the least-squares line"),
    }
    return LiveFigure(pictures.squares, controls, size=(6.8, 4.0), ncols=2)


def two_lines() -> LiveFigure:
    """The lines of y on x and of x on y, as r and the units of y change."""
    controls = {
        "r": slider("Correlation r", -1.0, 1.0, 0.3, 0.05),
        "sy": slider("Stretch y by", 0.2, 1.8, 1.0, 0.1),
    }
    return LiveFigure(pictures.scissors, controls, size=(6.8, 3.6), ncols=2)
