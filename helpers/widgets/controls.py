"""Sliders, switches and buttons whose labels are never cut short."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

LABEL = {"description_width": "190px"}
"""Every control leaves this much room for a label, so that they all line up."""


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
        style=LABEL,
        layout={"width": "560px", "max_width": "98%"},
    )


def options(label: str, choices: Sequence[Any] | Mapping[str, Any]) -> widgets.ValueWidget:
    """A row of buttons, of which one is down. A mapping gives each label its value."""
    pairs = list(choices.items()) if isinstance(choices, Mapping) else list(choices)
    buttons = widgets.ToggleButtons(
        options=pairs,
        description=label,
        style={**LABEL, "button_width": "auto"},
        layout={"width": "auto", "align_items": "baseline"},
    )
    return buttons.add_class("widget-inline-hbox")  # the class that puts a slider's label beside it


def switch(label: str, on: bool = False) -> widgets.ValueWidget:
    """A tick box."""
    return widgets.Checkbox(on, description=label, style=LABEL, layout={"width": "auto"})


def button(label: str, action: Callable[[], object]) -> widgets.Button:
    """A button that calls `action`."""
    control = widgets.Button(description=label, layout={"width": "auto"})
    control.on_click(lambda _: action())
    return control


def row(*controls: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping in a narrow window."""
    return widgets.HBox(controls, layout={"flex_flow": "row wrap"})
