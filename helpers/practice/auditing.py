"""Practice questions on auditing an interpretation."""

from typing import Any

import statsmodels.formula.api as smf

from helpers import data
from helpers.practice import Choice, Number
from helpers.slips import auditing as slips


def toy_model() -> Any:
    """The toy-sales regression of unit 5."""
    return smf.ols("UnitSales ~ Price + Adexp + Promexp", data=data.load("toy_sales")).fit()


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
