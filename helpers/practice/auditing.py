"""Practice for unit 12, and the lesson's passage with five errors in it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import pandas as pd
import statsmodels.formula.api as smf

from helpers import data
from helpers.own.auditing import coffee_stores
from helpers.practice import Choice, Number
from helpers.slips import auditing as slips


class Sentence(NamedTuple):
    """A sentence, the reason for the verdict on it, and its kind of error if it has one."""

    text: str
    reason: str
    error: str = ""


def toy_model() -> Any:
    """The toy-sales regression of unit 5."""
    return smf.ols("UnitSales ~ Price + Adexp + Promexp", data=data.load("toy_sales")).fit()


def coffee() -> pd.DataFrame:
    """The lesson's 24 simulated coffee stores."""
    return coffee_stores(20104)


def coffee_model() -> Any:
    """Their sales on all four predictors."""
    return smf.ols("Sales ~ Footfall + Seats + Hours + Menu", data=coffee()).fit()


def coffee_table() -> pd.DataFrame:
    """Each predictor's slope, 95% interval and p-value."""
    model = coffee_model()
    table = model.conf_int().set_axis(["low", "high"], axis="columns")
    return table.assign(slope=model.params, p=model.pvalues).drop("Intercept")


def passage() -> list[Sentence]:
    """A simulated AI interpretation of `coffee_model`, with its numbers taken from the fit."""
    model, stores = coffee_model(), coffee()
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
            f"With p = {p['Menu']:.3f}, the data show neither a link nor the absence of one.",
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


second_answer = Choice(
    right="c",
    reasons={
        "a": "Two replies can repeat one mistake. Agreement between them is not evidence.",
        "b": "A later reply is not a better one. Both came from the same source.",
        "d": "A third reply is one more draft. Something other than the AI has to settle it.",
    },
    nudge="Which of these brings in evidence from outside the conversation?",
    worked="The table settles it. `Adexp` has p = 0.006, so the second reply's first point is "
    "false. Asking twice shows you where to look, and the output tells you what is true.",
)

hit_rate = Number(
    right=lambda: (toy_model().resid.abs() <= 1250).mean(),
    slips=lambda: {
        advice.replace("stores", "months"): value
        for advice, value in slips.of_hit_rate(toy_model(), 1250).items()
    },
    nudge="`model.resid.abs() <= 1250` is True for each hit. The mean of True and False values is "
    "the fraction that are True.",
    worked="`(model.resid.abs() <= 1250).mean()` is 14/24 = 0.58, while R² is 0.86.",
)

advertising_slope = Number(
    right=lambda: toy_model().params["Adexp"],
    places=0,
    slips=lambda: slips.of_slope(toy_model(), "Adexp"),
    nudge="Find the row first, then the column. `Adexp` is already in thousands of dollars.",
    worked='`model.params["Adexp"]` is 649 units for each 1,000 dollars, holding price and '
    "promotion fixed. The 1,803 is real, but it belongs to `Promexp`.",
)

no_evidence = Choice(
    right="b",
    reasons={
        "a": "The estimate is positive, but the interval reaches well below zero.",
        "c": "Not significant is not the same as no effect. The interval also holds large slopes.",
        "d": "A p-value supposes that the slope is zero. It is not the chance of that.",
    },
    nudge="Which slopes does the interval leave open?",
    worked="Slopes from −40 to 100 all fit the data. The honest report is that the sample has not "
    "settled the matter in either direction.",
)

hedged_cause = Choice(
    right="d",
    reasons={
        "a": "This is confident, but it only compares months. The table supports it.",
        "b": "This describes how two columns moved together, and promises nothing.",
        "c": "This proposes an experiment. It does not say how the experiment will turn out.",
    },
    nudge="Strike out the cautious words. Which sentence says what happens if the firm acts?",
    worked='"It would appear" softens the tone, but the claim is still that spending more will '
    "change sales. Nobody assigned the spending at random, so the regression cannot show that.",
)

outside_range = Choice(
    right="a",
    reasons={
        "b": "Promotion ran from 58.00 to 61.13, so 59 is inside. Check the other two as well.",
        "c": "Advertising ran from 48 to 54, so 53 is inside. Check the other two as well.",
        "d": "Compare each of the three with both its minimum and its maximum.",
    },
    nudge="A value can leave the range at either end.",
    worked="No month had a price below 7.25, so 6.90 is an extrapolation. One input outside its "
    "range is enough to make the whole forecast one.",
)
