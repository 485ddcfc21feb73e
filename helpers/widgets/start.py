"""The course's first widget."""

from helpers.plots.start import week_of_sales
from helpers.widgets import controls
from helpers.widgets.live import LiveFigure


def busy_friday() -> LiveFigure:
    """Change one day's sales, and watch the mean and the median."""
    friday = controls.slider("Cups sold on Friday", 0, 200, 70, 5)
    return LiveFigure(week_of_sales, {"friday": friday}, size=(6, 3.4))
