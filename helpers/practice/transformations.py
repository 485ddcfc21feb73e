"""Unit 10's practice questions."""

import numpy as np

from helpers.practice import Choice, Number
from helpers.working.transformations import exact_percent

slope_of_a_parabola = Number(
    right=lambda: 12 + 2 * -0.5 * 8,
    places=1,
    slips=lambda: {
        "That is the slope at x = 0 only. The squared term changes it as x grows.": 12,
        "The squared term contributes *twice* its coefficient, times x.": 12 - 0.5 * 8,
        "That is the fitted value. The question asks how steep the curve is.": 20 + 96 - 32,
        "The coefficient of the square is negative. Keep its sign.": 12 + 8,
    },
    nudge="The slope is $b_1 + 2b_2x$.",
    worked=r"$12 + 2 \times (-0.5) \times 8 = 4$. The curve still rises, at a third of its "
    "starting rate.",
)

read_a_slope = Choice(
    right="b",
    reasons={
        "a": "That reads both variables in their own units, but the predictor is logged.",
        "c": "The response is not logged, so its change is in its own units.",
        "d": "A 1% rise adds only about 0.01 to the log of the floor area.",
    },
    nudge="A logged variable changes in per cent. An unlogged one changes in its own units.",
    worked=r"1% more area adds about 0.01 to its log, and $400 \times 0.01 = 4$ dollars.",
)

exact_change = Number(
    right=lambda: exact_percent(0.4),
    places=1,
    slips=lambda: {
        "That is the shortcut, which is poor for so large a coefficient.": 40,
        "That is a fraction. Multiply by 100.": np.expm1(0.4),
        "That is the new level as a percentage of the old. Subtract 100.": 100 * np.exp(0.4),
        "That is the multiplying factor. Subtract 1, then multiply by 100.": np.exp(0.4),
    },
    nudge="Sales are multiplied by `np.exp(0.4)`. What percentage rise is that?",
    worked="$100(e^{0.4} - 1) = 49.2$ per cent, well above the shortcut's 40.",
)

doubled_price = Number(
    right=lambda: 100 * (2**-0.222 - 1),
    places=1,
    slips=lambda: {
        "That is the shortcut, which suits only small changes in price.": -22.2,
        "Demand falls, so the change is negative.": -100 * (2**-0.222 - 1),
        "That is the share of demand that remains. Subtract 100.": 100 * 2**-0.222,
        "That is a fraction. Multiply by 100.": 2**-0.222 - 1,
    },
    nudge="Multiplying price by $k$ multiplies demand by $k^b$.",
    worked="$100(2^{-0.222} - 1) = -14.3$ per cent. The shortcut would have said −22.2.",
)

income_verdict = Choice(
    right="d",
    reasons={
        "a": "That states as a finding a slope whose interval includes zero.",
        "b": "The interval also includes large negative values. Not significant is not zero.",
        "c": "Without `Year`, income takes the credit for everything else that grew over time.",
    },
    nudge="How much did income move, apart from its steady rise with the calendar?",
    worked="Income and time rose almost as one, so the answer depends on the model, and the "
    "model with both cannot even settle the sign. Say so.",
)

back_to_units = Number(
    right=lambda: np.exp(2 + 0.5 * np.log(100)),
    places=1,
    slips=lambda: {
        "That is the predicted log. Undo it with `np.exp`.": 2 + 0.5 * np.log(100),
        "The model uses natural logs: `np.log`, not `np.log10`.": np.exp(2 + 0.5 * 2),
        "Add the terms first, then take the exponential of the whole sum.": np.exp(2) + 10,
    },
    nudge="Work out $\\ln y$ first, with `np.log(100)`. Then undo the log.",
    worked=r"$2 + 0.5 \ln 100 = 4.3026$, and $e^{4.3026} = 73.9$.",
)
