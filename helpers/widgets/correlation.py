"""Widgets for the lesson on correlation."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes

from helpers.plots import correlation as pictures
from helpers.widgets import controls
from helpers.widgets.live import LiveFigure


def guess_the_correlation() -> LiveFigure:
    """Guess r from a scatterplot, then see how near you were."""
    return _Guessing()


def product_rectangles() -> LiveFigure:
    """Move the five months of advertising, and watch their products of deviations."""
    return _Rectangles()


class _Guessing(LiveFigure):
    def __init__(self) -> None:
        self.random, self.revealed = np.random.RandomState(7), False
        self.rhos = cycle([0.7, -0.3, -0.95, 0.3, 0.0, -0.7, 0.9, 0.5, -0.5, 0.98, -0.85])
        self.guess = controls.slider("Your guess at r", -1.0, 1.0, 0.0, 0.05)
        self._simulate()
        reveal, deal = (
            controls.button("Reveal", self.reveal),
            controls.button("New plot", self.deal),
        )
        super().__init__(self._draw, {"guess": self.guess}, [controls.row(reveal, deal)], (5, 4.2))

    def reveal(self) -> None:
        self.revealed = self.guess.disabled = True
        self.redraw()

    def deal(self) -> None:
        self.revealed = self.guess.disabled = False
        self._simulate()
        self.redraw()

    def _simulate(self) -> None:
        rho = next(self.rhos)
        x, noise = self.random.normal(size=(2, 60))
        self.points = np.clip([x, rho * x + np.sqrt(1 - rho**2) * noise], -3.8, 3.8)

    def _draw(self, ax: Axes, guess: float) -> str:
        return pictures.mystery(ax, self.points[0], self.points[1], guess, self.revealed)


class _Rectangles(LiveFigure):
    """The sliders show the chosen month's place, and dragging moves the sliders."""

    START = ((1.0, 2.0), (2.0, 3.0), (3.0, 5.0), (4.0, 4.0), (5.0, 6.0))

    def __init__(self) -> None:
        self.points, self.placing = np.array(self.START), False
        self.month = controls.options("Month to move", {str(row + 1): row for row in range(5)})
        self.x = controls.slider("Its advertising", 0.0, 8.0, self.START[0][0], 0.1)
        self.y = controls.slider("Its sales", 0.0, 8.0, self.START[0][1], 0.1)
        again = controls.row(controls.button("Start again", self.reset))
        extras = [self.month, self.x, self.y, again]
        super().__init__(self._draw, {}, extras, (5.6, 4.6))
        self.month.observe(lambda _: self._place(*self.points[self.month.value]), "value")
        for slider in (self.x, self.y):
            slider.observe(lambda _: self._place(self.x.value, self.y.value), "value")
        self.on_drag(self.drag)

    def drag(self, x: float, y: float, just_pressed: bool) -> None:
        if just_pressed:
            self.month.value = int(np.hypot(*(self.points - (x, y)).T).argmin())
        self._place(x, y)

    def reset(self) -> None:
        self.points = np.array(self.START)
        self._place(*self.points[self.month.value])

    def _place(self, x: float, y: float) -> None:
        if self.placing:  # setting a slider below calls this again
            return
        self.placing = True
        self.x.value, self.y.value = round(x, 1), round(y, 1)
        self.points[self.month.value] = self.x.value, self.y.value
        self.placing = False
        self.redraw()

    def _draw(self, ax: Axes) -> str:
        return pictures.rectangles(ax, self.points[:, 0], self.points[:, 1], self.month.value)
