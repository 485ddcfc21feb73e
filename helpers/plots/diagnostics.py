"""Residual plots, and what one point can do to a line."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy import stats

from helpers.columns import Column, column, paired
from helpers.plots import BLUE, GREY, INK, RED
from helpers.working.fitting import quick_fit

CLOUD_X = np.array([1.0, 1.6, 2.1, 2.7, 3.2, 3.8, 4.2, 4.9, 5.3, 5.9, 6.4, 6.9])
CLOUD_Y = np.array([5.2, 3.9, 5.9, 4.7, 6.6, 5.1, 7.1, 5.9, 7.5, 6.3, 8.3, 7.1])


def against_fitted(ax: Axes, fitted: ArrayLike, residuals: ArrayLike, unit: str) -> None:
    """Residuals against fitted values, both in `unit`."""
    ax.scatter(*paired(fitted, residuals), s=14, color=BLUE)
    ax.axhline(0, color=GREY, linewidth=1)
    ax.set(xlabel=f"Fitted value ({unit})", ylabel=f"Residual ({unit})")


def three_views(axes: Sequence[Axes], fitted: ArrayLike, residuals: ArrayLike, unit: str) -> None:
    """Residuals against fitted values, in time order (the order given), and in a Q-Q plot."""
    left = column(residuals, "residuals")
    against_fitted(axes[0], fitted, left, unit)
    axes[1].plot(np.arange(len(left)) + 1, left, "o-", color=BLUE, markersize=3, linewidth=0.6)
    axes[1].axhline(0, color=GREY, linewidth=1)
    axes[1].set(xlabel="Day")
    scores = stats.norm.ppf((np.arange(len(left)) + 0.5) / len(left))
    axes[2].scatter(scores, np.sort(left), s=14, color=BLUE)
    axes[2].plot(scores, scores * left.std(), color=INK, linewidth=1)
    axes[2].set(xlabel="Normal quantile")
    for ax, title in zip(axes, ["Against fitted", "In time order", "Q-Q plot"], strict=True):
        ax.set_title(title)


def three_curves(axes: Sequence[Sequence[Axes]]) -> None:
    """On a 2 by 3 grid: a line through three simulated curves, and below it what it leaves."""
    x, random = np.linspace(0, 10, 40), np.random.RandomState(7)
    curves = {
        "Quadratic": 10 - 0.22 * (x - 6.5) ** 2,
        "Exponential": 0.5 * np.exp(0.3 * x),
        "Saturating": 10 * (1 - np.exp(-0.55 * x)),
    }
    for top, bottom, (name, curve) in zip(axes[0], axes[1], curves.items(), strict=True):
        y = curve + random.normal(0, 0.3, len(x))
        line = quick_fit(y, x)
        top.scatter(x, y, s=14, color=BLUE)
        top.plot(x, line.fitted, color=INK, linewidth=1)
        top.set(title=name, xlabel="x", ylabel="y")
        against_fitted(bottom, line.fitted, line.residuals, "")
        bottom.set(xlabel="Fitted value", ylabel="Residual")


def mystery(axes: Sequence[Axes], orders: Column, hours: Column) -> None:
    """The three views of one simulated bakery, on fixed scales."""
    line = quick_fit(hours, orders)
    three_views(axes, stats.zscore(line.fitted), line.residuals / line.rmse, "z-score")
    for ax, limits in zip(axes, [(-2.3, 2.3), (0, len(hours) + 1), (-2.8, 2.8)], strict=True):
        ax.set(xlim=limits, ylim=(-5, 5))
    axes[0].set(ylabel="Residual ÷ RMSE")


def one_point(ax: Axes, x: float, y: float) -> str:
    """Twelve fixed points and one at (x, y), with the line fitted with it and without it."""
    without, both = quick_fit(CLOUD_Y, CLOUD_X), quick_fit([*CLOUD_Y, y], [*CLOUD_X, x])
    ax.scatter(CLOUD_X, CLOUD_Y, s=24, color=BLUE)
    for line, colour, dashes, label in [(without, GREY, "--", "without"), (both, RED, "-", "with")]:
        start, slope = (CLOUD_X[0], line.fitted[0]), line.slopes[0]
        ax.axline(start, slope=slope, color=colour, linestyle=dashes, label=f"{label} the diamond")
    ax.plot([x, x], [y, both.fitted[-1]], ":", color=RED)
    ax.scatter(x, y, s=90, marker="D", color=RED, edgecolor=INK, zorder=3)
    leverage, distance = both.leverage[-1], both.cooks_d[-1]
    ax.set(xlim=(-0.5, 16.5), ylim=(-0.7, 17), xlabel="Predictor x", ylabel="Response y")
    ax.set_title(f"Leverage {leverage:.2f}     Cook's D {distance:.2f}")
    ax.legend(loc="upper left", ncols=2, borderaxespad=0)
    return (
        f"The diamond has residual {both.residuals[-1]:z.1f}, leverage {leverage:.2f} and "
        f"Cook's D {distance:.2f}. The slope is {both.slopes[0]:z.2f} with it and "
        f"{without.slopes[0]:.2f} without it."
    )
