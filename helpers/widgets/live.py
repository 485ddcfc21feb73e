"""A picture that follows its controls."""

import html
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

from helpers.columns import DataError
from helpers.plots.wording import with_minus
from helpers.widgets.canvas import Canvas


class Picture(anywidget.AnyWidget):
    """An image with alt text. `pointer` is [gesture, across, up] while it is being dragged."""

    _esm = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")
    png = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    movable = traitlets.Bool(False).tag(sync=True)
    pointer = traitlets.List(traitlets.Float()).tag(sync=True)


class LiveFigure(widgets.VBox):  # type: ignore[misc]
    """Calls `draw(axes, **values of the controls)` whenever one of them changes.

    `draw` returns a sentence, which is both the caption and the alt text. It is quickest when it
    keeps the axis limits fixed. `extras`, such as buttons, go under the controls.
    """

    def __init__(
        self,
        draw: Callable[..., str],
        controls: Mapping[str, widgets.ValueWidget],
        extras: Sequence[widgets.Widget] = (),
        size: tuple[float, float] = (6.8, 3.8),
        **grid: Any,
    ) -> None:
        self.draw, self.controls, self.grid = draw, controls, grid
        self.canvas, self.picture = Canvas(size, **grid), Picture()
        self.caption = widgets.HTML(layout={"max_width": f"{size[0] * 100:.0f}px"})
        super().__init__([*controls.values(), *extras, self.picture, self.caption])
        for control in controls.values():
            control.observe(lambda _: self.redraw(), "value")
        self.redraw()

    def redraw(self) -> None:
        """Bring the picture up to date. Data that cannot be drawn gets its reason as a caption."""
        values = {name: control.value for name, control in self.controls.items()}
        try:
            png, caption = self.canvas.paint(lambda axes: self.draw(axes, **values))
        except DataError as error:
            png, caption = self.picture.png, str(error)
        caption = with_minus(caption)
        with self.picture.hold_sync():
            self.picture.png, self.picture.alt = png, caption
        style = "line-height: 1.45; min-height: 3em"
        self.caption.value = f'<div role="status" style="{style}">{html.escape(caption)}</div>'

    def on_drag(self, move: Callable[[float, float, bool], object]) -> None:
        """Call `move(x, y, just_pressed)` as the pointer is dragged over the first panel."""

        def dragged(change: Any) -> None:
            ax, figure = self.canvas.figure.axes[0], self.canvas.figure
            gesture, *place = change.new
            x, y = (figure.transFigure - ax.transData).transform(place)
            x, y = np.clip(x, *ax.get_xlim()), np.clip(y, *ax.get_ylim())
            move(float(x), float(y), change.old[:1] != [gesture])

        self.picture.movable = True
        self.picture.observe(dragged, "pointer")
