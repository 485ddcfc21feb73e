"""Unit 9's practice questions."""

import numpy as np

from helpers.practice import Choice, Number

both_p_values = Choice(
    right="c",
    reasons={
        "a": "Each predictor alone had a very small p-value, and together they explain about "
        "two thirds of the variation. Ask what each t-test holds fixed.",
        "b": "A large p-value does not show a zero slope. Look at how far the interval for "
        "`Displacement` reaches: it includes the slope that it had alone.",
        "d": "The two p-values are on the same side of 0.05, and neither test compares one "
        "predictor with the other.",
    },
    nudge="A slope in a multiple regression holds the other predictor fixed. So does its t-test.",
    worked="Each t-test asks what one predictor adds **once the other is in**. Either can stand "
    "in for the other, so neither adds much. Dropping both is another question.",
)

vif_from_r_squared = Number(
    right=lambda: 1 / (1 - 0.80),
    slips=lambda: {
        "That is the share left unexplained. The VIF is its reciprocal.": 1 - 0.80,
        "You squared 0.80, but it is already an R².": 1 / (1 - 0.80**2),
        "Divide 1 by the share that is *not* explained.": 1 / 0.80,
        "That is the factor on the standard error. The VIF is its square.": np.sqrt(5),
    },
    nudge="What share of the predictor's variation is its own? Divide 1 by that.",
    worked="$1/(1 - 0.80) = 5$. Only a fifth of the predictor's variation is its own.",
)

inflated_error = Number(
    right=lambda: 0.4 * np.sqrt(9),
    slips=lambda: {
        "The VIF multiplies the variance. A standard error is the root of a variance.": 0.4 * 9,
        "Collinearity makes a standard error larger, so multiply.": 0.4 / np.sqrt(9),
        "That is the factor. Now apply it to the standard error.": np.sqrt(9),
    },
    nudge="The V in VIF stands for variance, the square of the standard error.",
    worked=r"$0.4 \times \sqrt{9} = 1.2$. The confidence interval is three times as wide too.",
)

risky_forecast = Choice(
    right="a",
    reasons={
        "b": "Find this car on the first scatterplot. It has plenty of neighbours.",
        "c": "This car is in the middle of the pattern, where the model is at its best.",
        "d": "Each value is inside its own column's range, but the model needs the "
        "*combination* to be familiar. Place each car on the first scatterplot.",
    },
    nudge="Place the three cars on the scatterplot of displacement against cylinders.",
    worked="No four-cylinder car in the data comes near 300 cubic inches. To predict for one, "
    "the model must know each slope separately, and that is what it does not know.",
)

swap_space = Number(
    right=lambda: 2 * (213.88 - 76.50),
    places=0,
    slips=lambda: {
        "That adds freezer space and takes nothing away. The cool space shrinks too.": 2 * 213.88,
        "That is for one cubic foot, and the designer moves two.": 213.88 - 76.50,
        "The cool space is lost, so its value is subtracted.": 2 * (213.88 + 76.50),
        "The freezer gains and the cool space loses. Check the signs.": 2 * (76.50 - 213.88),
    },
    nudge="`FreezeSize` goes up by 2 and `CoolSize` goes down by 2. Use both slopes.",
    worked=r"$2 \times 213.88 - 2 \times 76.50 = 274.76$, so about 275 dollars more.",
)

what_to_do = Choice(
    right="d",
    reasons={
        "a": "The remaining slope would then carry the part of both. It would look precise and "
        "answer another question.",
        "b": "A total assumes that a dollar of each does the same, which is the very thing "
        "that the manager wants to find out.",
        "c": "Ridge steadies the slopes by pulling them towards each other. That comes from the "
        "penalty, and is no evidence about which works.",
    },
    nudge="Which option brings in information that the past weeks do not hold?",
    worked="Only weeks in which one moves without the other can tell them apart. The other "
    "options give tidier output by assuming an answer.",
)
