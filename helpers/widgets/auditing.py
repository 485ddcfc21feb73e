"""A hit rate beside R², and a passage in which to find five errors."""

import html
from functools import partial
from pathlib import Path

import anywidget
import ipywidgets as widgets
import traitlets

from helpers.own.auditing import PREDICTORS
from helpers.plots import auditing as plots
from helpers.practice import passage
from helpers.practice.auditing import toy_model
from helpers.widgets import controls
from helpers.widgets.live import LiveFigure


class Passage(anywidget.AnyWidget):
    """Sentences to click. `picked` holds their numbers, and `notes` a line to go under each."""

    _esm = Path(__file__).with_name("passage.js").read_text(encoding="utf-8")
    sentences = traitlets.List(traitlets.Unicode()).tag(sync=True)
    picked = traitlets.List(traitlets.Int()).tag(sync=True)
    notes = traitlets.List(traitlets.Unicode()).tag(sync=True)


class Audit(LiveFigure):
    """The lesson's passage, under a picture of the evidence on one predictor at a time."""

    def __init__(self) -> None:
        draw = partial(plots.evidence, stores=passage.lesson_stores(), table=passage.coffee_table())
        lookup = controls.options("Look up a predictor", PREDICTORS)
        super().__init__(
            draw, {"name": lookup}, size=(6.8, 1.5), ncols=2, gridspec_kw={"wspace": 0.1}
        )
        self.sentences = passage.passage()
        self.passage = Passage(sentences=[sentence.text for sentence in self.sentences])
        self.score = widgets.HTML(layout={"max_width": "680px"})
        buttons = controls.button("Check", self.check), controls.button("Start again", self.reset)
        evidence = lookup, self.picture, self.caption
        self.children = (*evidence, self.passage, controls.row(*buttons), self.score)
        self.passage.observe(lambda _: self._say("", []), "picked")

    def check(self) -> None:
        """Give the score, and the reason under every sentence."""
        if self.passage.picked:
            self._say(*passage.review(self.sentences, self.passage.picked))
        else:
            self._say("Nothing is marked yet. Click the sentences that you think are wrong.", [])

    def reset(self) -> None:
        """Clear the marks and the reasons."""
        self.passage.picked = []
        self._say("", [])

    def _say(self, score: str, notes: list[str]) -> None:
        self.score.value = f'<div role="status"><b>{html.escape(score)}</b></div>'
        self.passage.notes = notes


def hit_rate_or_r_squared() -> LiveFigure:
    """Choose what counts as a hit for the toy-sales model."""
    model = toy_model()
    observed, fitted = model.model.endog, model.fittedvalues.to_numpy()
    draw = partial(plots.hits_and_misses, observed=observed, fitted=fitted)
    margin = controls.slider("A hit is within (units)", 0, 3000, 300, 100)
    return LiveFigure(draw, {"margin": margin}, size=(6.8, 3.2))


def find_five_errors() -> LiveFigure:
    """Click the faulty sentences, then press Check."""
    return Audit()
