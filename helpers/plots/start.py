"""The picture behind the course's first widget."""

import numpy as np
from matplotlib.axes import Axes

from helpers.plots import BLUE, INK, ORANGE, RED


def week_of_sales(ax: Axes, friday: int) -> str:
    """Five days' sales as bars, with their mean and median."""
    cups = np.array([40, 55, 45, 50, friday])
    mean, median = cups.mean(), np.median(cups)
    ax.bar(range(5), cups, width=0.6, color=[BLUE] * 4 + [ORANGE], alpha=0.6)
    ax.axhline(mean, color=RED, lw=2, label="Mean")
    ax.axhline(median, color=INK, ls="--", label="Median")
    ax.set_xticks(range(5), ["Mon", "Tue", "Wed", "Thu", "Fri"])
    ax.set(xlim=(-0.6, 4.6), ylim=(0, 210), xlabel="Day", ylabel="Coffees sold (cups)")
    ax.legend(loc="upper left")
    return f"With {friday} cups on Friday, the mean is {mean:g} and the median is {median:g}."
