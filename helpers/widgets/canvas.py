"""Redraw a figure quickly. Axes and ticks are most of the cost, so they are drawn once and kept."""

import io
from collections.abc import Callable, Hashable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

MOST_BACKGROUNDS = 16


class Canvas:
    """A figure of one or more panels. `grid` goes to `Figure.subplots`."""

    def __init__(self, size: tuple[float, float], **grid: Any) -> None:
        self.figure = Figure(figsize=size, dpi=100, facecolor="white", layout="constrained")
        self.axes = self.figure.subplots(**grid)
        self._agg = FigureCanvasAgg(self.figure)
        self._backgrounds: dict[Hashable, Any] = {}

    def paint(self, draw: Callable[[Any], str]) -> tuple[bytes, str]:
        """Clear the panels and call `draw` on them. Returns the PNG and what `draw` said."""
        for ax in self.figure.axes:
            _clear(ax)
        caption = draw(self.axes)
        if not self._backgrounds:  # lay out once, so that nothing shifts as the controls move
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
        self._restore_background()
        for ax in self.figure.axes:
            for artist in sorted([*_marks(ax), *_titles(ax)], key=Artist.get_zorder):
                ax.draw_artist(artist)
        return self._png(), caption

    def _restore_background(self) -> None:
        frame = tuple(map(_frame, self.figure.axes))
        if frame not in self._backgrounds:
            if len(self._backgrounds) == MOST_BACKGROUNDS:
                self._backgrounds.popitem()
            self._backgrounds[frame] = self._draw_background()
        self._agg.restore_region(self._backgrounds[frame])

    def _draw_background(self) -> Any:
        moving = [artist for ax in self.figure.axes for artist in [*_marks(ax), *_titles(ax)]]
        for artist in moving:
            artist.set_animated(True)
        self._agg.draw()
        return self._agg.copy_from_bbox(self.figure.bbox)

    def _png(self) -> bytes:
        pixels = Image.frombuffer("RGBA", self._agg.get_width_height(), self._agg.buffer_rgba())
        pixels.convert("RGB").save(file := io.BytesIO(), "png", compress_level=1)
        return file.getvalue()


def _marks(ax: Axes) -> list[Artist]:
    legend = ax.get_legend()
    drawn = [*ax.collections, *ax.patches, *ax.lines, *ax.texts, *ax.images, *ax.artists]
    return [*drawn, legend] if legend else drawn


def _titles(ax: Axes) -> list[Artist]:
    return [ax.title, ax._left_title, ax._right_title]  # type: ignore[attr-defined]


def _clear(ax: Axes) -> None:
    for artist in _marks(ax):
        artist.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.relim()


def _frame(ax: Axes) -> Hashable:
    """Everything about a panel that its background shows."""
    return tuple(
        (
            tuple(axis.get_view_interval()),
            axis.get_scale(),
            axis.get_label_text(),
            tuple(axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))),
        )
        for axis in (ax.xaxis, ax.yaxis)
    )
