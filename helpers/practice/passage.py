"""The lesson's passage with five errors in it, and the simulated stores that it describes."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import pandas as pd
import statsmodels.formula.api as smf

from helpers.own.auditing import coffee_stores


class Sentence(NamedTuple):
    """A sentence, the reason for the verdict on it, and its kind of error if it has one."""

    text: str
    reason: str
    error: str = ""


def lesson_stores() -> pd.DataFrame:
    """The lesson's 24 simulated coffee stores."""
    return coffee_stores(20104)


def coffee_model() -> Any:
    """Their sales on all four predictors."""
    return smf.ols("Sales ~ Footfall + Seats + Hours + Menu", data=lesson_stores()).fit()


def coffee_table() -> pd.DataFrame:
    """Each predictor's slope, 95% interval and p-value."""
    model = coffee_model()
    table = model.conf_int().set_axis(["low", "high"], axis="columns")
    return table.assign(slope=model.params, p=model.pvalues).drop("Intercept")


def passage() -> list[Sentence]:
    """A simulated AI interpretation of `coffee_model`, with its numbers taken from the fit."""
    model, stores = coffee_model(), lesson_stores()
    b, p, r2 = model.params, model.pvalues, f"{model.rsquared:.0%}"
    span = {name: f"{values.min()} to {values.max()}" for name, values in stores.items()}

    def cups(name: str, value: int) -> str:
        return f"{stores['Sales'].mean() + b[name] * (value - stores[name].mean()):,.0f} cups"

    return [
        Sentence(
            f"Between them, the four predictors explain {r2} of the store-to-store variation.",
            "R² is a share of variation, and this is the model's R².",
        ),
        Sentence(
            f"Put simply, head office can count on the model to be right for {r2} of its stores.",
            "R² is a share of variation. It does not count correct predictions.",
            "hit rate",
        ),
        Sentence(
            "Passing trade stands out, with a slope much too large to put down to sampling luck.",
            "The interval for Footfall is far from zero.",
        ),
        Sentence(
            f"All else equal, one further passer-by a minute is matched by "
            f"{b['Footfall']:.1f} further cups a day.",
            "That is the slope of Footfall, and it comes with its condition.",
        ),
        Sentence(
            f"All else equal, one further seat is matched by {b['Hours']:.1f} further cups a day.",
            f"That is the slope of Hours. The slope of Seats is {b['Seats']:.1f}.",
            "wrong variable",
        ),
        Sentence(
            "The results also confirm that choice on the menu is tied to how much a store sells.",
            f"Menu has p = {p['Menu']:.3f}. Its interval includes zero, so nothing is confirmed.",
            "p-value",
        ),
        Sentence(
            "Stores that stay open longer clearly do more business than comparable ones.",
            "It sounds bold, but it only compares stores, and the slope of Hours is significant.",
        ),
        Sentence(
            f"A typical store that seats 50 people can be expected to sell {cups('Seats', 50)}.",
            f"The stores have {span['Seats']} seats, so this one is inside the range.",
        ),
        Sentence(
            "Roomier stores seem to outsell cramped ones that resemble them in the other respects.",
            "It compares stores and promises nothing, and the slope of Seats is significant.",
        ),
        Sentence(
            f"A typical store open 110 hours a week can be expected to sell {cups('Hours', 110)}.",
            f"The arithmetic is right, but the stores open for {span['Hours']} hours.",
            "range",
        ),
        Sentence(
            "Whether the size of the menu matters at all is something these stores leave open.",
            f"With p = {p['Menu']:.3f}, the data shows neither a link nor the absence of one.",
        ),
        Sentence(
            "It would seem, then, that putting in more seats is going to bring in more trade.",
            "Nobody changed the seating. Busy stores may simply have been given more seats.",
            "cause",
        ),
    ]


def review(sentences: Sequence[Sentence], picked: Collection[int]) -> tuple[str, list[str]]:
    """The score for the sentences picked (numbered from 1), and a note on every sentence.

    >>> review([Sentence("Yes.", "It is."), Sentence("No.", "It is not.", "range")], [1])[1]
    ['✗ False alarm. It is.', '✗ Missed: range. It is not.']
    """
    errors = {number for number, sentence in enumerate(sentences, 1) if sentence.error}
    found, alarms = len(errors & set(picked)), len(set(picked) - errors)
    notes = []
    for number, (_, reason, error) in enumerate(sentences, 1):
        if number in picked:
            notes.append(f"✓ Found: {error}. {reason}" if error else f"✗ False alarm. {reason}")
        else:
            notes.append(f"✗ Missed: {error}. {reason}" if error else f"✓ Sound. {reason}")
    score = f"Score: {max(0, found - alarms)} out of {len(errors)}."
    return f"Errors found: {found}. False alarms: {alarms}. {score}", notes
