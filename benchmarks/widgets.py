"""Each widget, from a control's change to its new picture, against `interact` and a new figure."""

import importlib
import inspect
import io
import itertools
import pkgutil
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt

import helpers.widgets
from helpers import plots
from helpers.widgets.live import LiveFigure

MOVES = 15


def live_figures() -> dict[str, Callable[[], LiveFigure]]:
    """The functions in `helpers.widgets` that make a picture with controls."""
    names = [
        each.name for each in pkgutil.iter_modules(helpers.widgets.__path__, "helpers.widgets.")
    ]
    return {
        name: function
        for module in map(importlib.import_module, names)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__annotations__.get("return") is LiveFigure and not name.startswith("_")
    }


def controls_of(widget: Any) -> Iterator[Any]:
    """The sliders, switches and rows of buttons in a widget."""
    for child in getattr(widget, "children", ()):
        if (
            isinstance(child, ipywidgets.Checkbox)
            or hasattr(child, "max")
            or hasattr(child, "options")
        ):
            yield child
        yield from controls_of(child)


def settings_of(control: Any, count: int = 3) -> list[Any]:
    """Values from one end of a control to the other."""
    if hasattr(control, "options"):
        return [each[1] if isinstance(each, tuple) else each for each in control.options]
    if not hasattr(control, "max"):
        return [True, False]
    steps = round((control.max - control.min) / control.step)
    return [control.min + control.step * round(steps * i / (count - 1)) for i in range(count)]


def compare() -> Iterator[tuple[str, float, float]]:
    """Each widget's name, and its median seconds a move: ours, then with `interact`."""
    plt.switch_backend("agg")
    plots.use_style()
    for name, make in live_figures().items():
        widget = make()
        ours = max(_median_move(each, settings_of(each, MOVES)) for each in controls_of(widget))
        with redirect_stdout(quiet := io.StringIO()), redirect_stderr(quiet):  # it clears lines
            ipywidgets.interactive(_drawn_afresh(widget), move=(slider := ipywidgets.IntSlider()))
            theirs = _median_move(slider, list(range(MOVES)))
        yield name, ours, theirs


def _drawn_afresh(widget: LiveFigure) -> Callable[[int], None]:
    def draw(move: int) -> None:
        figure, axes = plt.subplots(figsize=widget.canvas.figure.get_size_inches(), **widget.grid)
        widget.draw(axes, **{name: control.value for name, control in widget.controls.items()})
        figure.savefig(io.BytesIO(), bbox_inches="tight")  # as the inline backend does
        plt.close(figure)

    return draw


def _median_move(control: Any, values: list[Any]) -> float:
    seconds = []
    for value in itertools.islice(itertools.cycle(values), MOVES):
        if value != control.value:
            began = time.perf_counter()
            control.value = value
            seconds.append(time.perf_counter() - began)
    return statistics.median(seconds)
