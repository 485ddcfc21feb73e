"""Practice questions on least squares."""

from helpers import data
from helpers.columns import Column, paired
from helpers.practice import Choice, Number
from helpers.slips import least_squares as slips
from helpers.working.least_squares import fit_line

SECOND_SHOP = [1, 2, 4, 5], [3, 7, 7, 13]


def _cars() -> tuple[Column, Column]:
    cars = data.load("mtcars")
    return paired(cars.wt, cars.mpg)


residual = Number(
    right=lambda: 4 - (2 + 0.8 * 4),
    slips=lambda: {
        "That is fitted − observed. A residual is observed − fitted.": (2 + 0.8 * 4) - 4,
        "That is the fitted value. Now compare it with the observed sales.": 2 + 0.8 * 4,
    },
    nudge="Put $x = 4$ into the line, then subtract the result from the observed sales.",
    worked="The fitted value is $2 + 0.8 \\times 4 = 5.2$, so the residual is $4 - 5.2 = -1.2$. "
    "It is negative because the point lies below the line.",
)

second_shop = Number(
    right=lambda: fit_line(*SECOND_SHOP),
    slips=lambda: slips.of_line(*SECOND_SHOP),
    nudge="The equations are $30 = 4b_0 + 12b_1$ and $110 = 12b_0 + 46b_1$. "
    "Subtract a multiple of the first from the second to remove $b_0$.",
    worked="Three times the first equation is $90 = 12b_0 + 36b_1$. Taking that from "
    "$110 = 12b_0 + 46b_1$ leaves $20 = 10b_1$, so $b_1 = 2$ and $b_0 = (30 - 24)/4 = 1.5$.",
)

car_slope = Number(
    right=lambda: fit_line(*_cars()).slope,
    slips=lambda: slips.of_slope(*_cars()),
    nudge="The response goes on the left of the `~`. Look up `wt` in the model's `params`.",
    worked='`smf.ols("mpg ~ wt", data=cars).fit().params["wt"]` gives −5.34. '
    "Cars that are 1,000 lb heavier average 5.34 fewer miles per gallon.",
)

car_intercept = Choice(
    right="c",
    reasons={
        "a": "The line reaches the average mpg at the average weight. The intercept is at 0.",
        "b": "The lightest car weighs about 1,500 lb, and the intercept is at a weight of 0.",
        "d": "A change for each 1,000 lb is what the slope measures.",
    },
    nudge="At what weight does the line take this value? Is any car near that weight?",
    worked="The intercept is the fitted mpg of a car that weighs nothing. It puts the line at "
    "the right height among real cars, and has no meaning of its own.",
)

r_from_slopes = Number(
    right=lambda: -((1.6 * 0.4) ** 0.5),
    slips=lambda: slips.of_r_from_slopes(-1.6, -0.4),
    nudge="Multiply the slopes to get $r^2$. Then decide which root you need.",
    worked="$r^2 = (-1.6)(-0.4) = 0.64$. Both slopes are negative, so $r = -0.8$.",
)

big_budget = Choice(
    right="b",
    reasons={
        "a": "$r$ describes the five months observed. It says nothing about other budgets.",
        "c": "The arithmetic is sound. The doubt is whether the line still applies there.",
        "d": "Sales might level off, but this data cannot show that either.",
    },
    nudge="What is the largest budget that the shop has tried?",
    worked="The line gives $1.3 + 0.9 \\times 20 = 19.3$, but no month came near that budget. "
    "The two made-up futures above fit the past equally well, and the data cannot choose.",
)
