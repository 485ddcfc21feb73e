"""Practice questions on multiple regression."""

from helpers import data
from helpers.practice import Choice, Number
from helpers.slips import multiple as slips
from helpers.working.fitting import Fit, quick_fit

SCENARIO_2 = [7.10, 48, 57]


def _toys() -> Fit:
    toys = data.load("toy_sales")
    return quick_fit(toys["UnitSales"], toys[["Price", "Adexp", "Promexp"]])


price_slope = Number(
    right=lambda: (85 - 95) / (9 - 7),
    places=1,
    slips=lambda: {
        "That compares months whose advertising differs too. Find two where it is the same.": -2,
        "That is the change for 2 dollars. A slope is the change for one.": -10,
        "Check the sign: did the higher-priced month sell more or less?": 5,
        "That is in single units. Give it in thousands, as in the table.": -5000,
    },
    nudge="Only two of the months have the same `Adexp`. Divide their change in sales by their "
    "change in price.",
    worked="Months 2 and 3 both spent 50 on advertising. Price rose by 2 dollars and sales fell "
    "from 95 to 85, so the slope is $-10/2 = -5$ thousand units a dollar.",
)

reading = Choice(
    right="c",
    reasons={
        "a": "Look at the units. One step in `Adexp` is much more than one dollar.",
        "b": "That lets price and promotion change along with advertising. This slope does not.",
        "d": "A slope compares two months. It is not the level of sales in either of them.",
    },
    nudge="A full reading has the predictor's units, the response's units and what is held fixed.",
    worked="`Adexp` is in thousands, so one step is 1,000 dollars, and the slope compares months "
    "that have the same price and the same promotion budget.",
)

adjusting = Number(
    right=lambda: 1 - (1 - 0.6) * 12 / 8,
    slips=lambda: {
        "That is plain R², before any charge.": 0.6,
        **{advice: slip(0.6, 13, 4) for advice, slip in slips.of_adjusting().items()},
    },
    nudge="Start from the unexplained share, $1 - R^2$, and multiply it by $(n-1)/(n-p-1)$.",
    worked="$1 - 0.40 \\times 12/8 = 0.40$. With so few rows for each predictor, the charge is "
    "a third of $R^2$.",
)

scenario_two = Number(
    right=lambda: _toys().intercept + _toys().slopes @ SCENARIO_2,
    places=0,
    slips=lambda: slips.of_predictions(_toys(), SCENARIO_2),
    nudge="In what units are the `Adexp` and `Promexp` columns? Put the plan into the same ones.",
    worked="The budgets go in as 48 and 57, and the prediction is 72,893 units. Entered as 48,000 "
    "and 57,000 they give well over 100 million, with no warning.\n\n"
    '```python\nplan = pd.DataFrame({"Price": [7.10], "Adexp": [48], "Promexp": [57]})\n'
    "model.predict(plan)\n```",
)

source_of_gap = Choice(
    right="a",
    reasons={
        "b": "Scenario 3 spends less on advertising, and that slope is positive. Which way does "
        "that push sales?",
        "c": "Promotion has the larger of the two budget slopes, but scenario 3 spends less on it.",
        "d": "The intercept is in both predictions, so it cancels when you subtract them.",
    },
    nudge="For each predictor, multiply its slope by its change from scenario 1 to scenario 3.",
    worked="The price is a dollar lower, which adds 5,055 units. Both budgets are smaller, and "
    "take some of that gain away.",
)

in_range = Choice(
    right="d",
    reasons={
        "a": "The software answers for any input. Compare each setting with its column's range.",
        "b": "Scenario 1 is outside, but check the others against the minimum as well.",
        "c": "Scenario 2 is outside, but check the others against the maximum as well.",
    },
    nudge="One predictor below its minimum or above its maximum is enough.",
    worked="Scenario 1's price of 9.10 is above the highest, 8.99. Scenario 2's price of 7.10 is "
    "below the lowest, 7.25, and its promotion budget of 57 is below the lowest, 58.",
)
