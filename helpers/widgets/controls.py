"""Sliders, switches and buttons whose labels are never cut short."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets


def slider(
    label: str, low: float, high: float, value: float, step: float = 1, places: int | None = None
) -> widgets.ValueWidget:
    """A slider. It gives whole numbers if `low` and `step` are whole."""
    whole = isinstance(low, int) and isinstance(step, int)
    decimals = len(f"{step:g}".partition(".")[2]) if places is None else places
    return (widgets.IntSlider if whole else widgets.FloatSlider)(
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=f",.{decimals}f",
        style={"description_width": "190px"},
        layout={"width": "560px", "max_width": "98%"},
    )


def options(label: str, choices: Sequence[Any] | Mapping[str, Any]) -> widgets.ValueWidget:
    """A row of buttons, of which one is down. A mapping gives each label its value."""
    pairs = list(choices.items()) if isinstance(choices, Mapping) else list(choices)
    style = {"description_width": "190px" if label else "0", "button_width": "auto"}
    return widgets.ToggleButtons(options=pairs, description=label, style=style)


def switch(label: str, on: bool = False) -> widgets.ValueWidget:
    """A tick box."""
    return widgets.Checkbox(on, description=label, indent=False, layout={"width": "auto"})


def button(label: str, action: Callable[[], object]) -> widgets.Button:
    """A button that calls `action`."""
    control = widgets.Button(description=label, layout={"width": "auto"})
    control.on_click(lambda _: action())
    return control


def row(*controls: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping in a narrow window."""
    return widgets.HBox(controls, layout={"flex_flow": "row wrap"})
