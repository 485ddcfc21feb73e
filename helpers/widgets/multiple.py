"""Widgets for the toy-sales regression."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from helpers import data
from helpers.plots import multiple as pictures
from helpers.widgets import controls
from helpers.widgets.live import LiveFigure

SCENARIOS = {1: (9.1, 52, 61), 2: (7.1, 48, 57), 3: (8.1, 50, 60)}


def split_the_variation() -> LiveFigure:
    """Choose the predictors, add columns of random numbers, and watch SSR and SSE."""
    toys = data.load("toy_sales")
    noise = pd.DataFrame(np.random.RandomState(5).normal(size=(len(toys), 10)))

    def draw(axes: Sequence[Axes], junk: int, **ticked: bool) -> str:
        chosen = toys[[name for name, on in ticked.items() if on]]
        return pictures.decomposition(axes, toys["UnitSales"], chosen.join(noise.iloc[:, :junk]))

    inputs = {name: controls.switch(name) for name in pictures.LABELS}
    inputs["junk"] = controls.slider("Columns of random numbers", 0, 10, 0)
    return LiveFigure(draw, inputs, size=(6.8, 4.4), nrows=2, height_ratios=[7, 1])


def toy_workbench() -> LiveFigure:
    """Set a price and two budgets, and see the prediction and whether the data covers it."""
    toys = data.load("toy_sales")
    sliders = {
        name: controls.slider(label, *pictures.LIMITS[name], start, 0.1)
        for (name, label), start in zip(pictures.LABELS.items(), SCENARIOS[3], strict=True)
    }

    def draw(axes: Sequence[Axes], used: Sequence[str], **plan: float) -> str:
        return pictures.workbench(axes, toys, used, plan)

    def load(number: int) -> None:
        for slider, value in zip(sliders.values(), SCENARIOS[number], strict=True):
            slider.value = value

    used = controls.options("Model", {"Three predictors": tuple(sliders), "Price only": ("Price",)})
    buttons = [controls.button(f"Scenario {k}", partial(load, k)) for k in SCENARIOS]
    inputs = {"used": used, **sliders}
    return LiveFigure(draw, inputs, [controls.row(*buttons)], (7.4, 3.4), ncols=3, sharey=True)
