"""Every widget, at the ends of every control."""

import pytest
from matplotlib.text import Text

from benchmarks.widgets import controls_of, live_figures, settings_of
from helpers import plots

WIDGETS = live_figures()


def stray_text(widget):
    """The titles, labels and legends that reach outside the picture."""
    figure = widget.canvas.figure
    frame = figure.bbox.padded(1)
    texts = [ax.xaxis.label for ax in figure.axes] + [ax.yaxis.label for ax in figure.axes]
    texts += [each for ax in figure.axes for each in ax.get_children() if isinstance(each, Text)]
    shown = [
        each for each in texts if each.get_text() and each.get_visible() and not each.get_clip_on()
    ]
    boxes = {each.get_text(): each.get_window_extent() for each in shown}
    return [text for text, box in boxes.items() if frame.count_contains(box.corners()) < 4]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_redraws_whole_and_describes_itself(name):
    plots.use_style()
    widget = WIDGETS[name]()
    pictures = {(widget.picture.png, widget.picture.alt)}
    for control in controls_of(widget):
        for value in settings_of(control):
            control.value = value
            pictures.add((widget.picture.png, widget.picture.alt))
            assert widget.picture.alt and "nan" not in widget.picture.alt.split()
            assert stray_text(widget) == []
    assert len(pictures) > 1
