"""Practice questions for the lesson on correlation."""

from helpers import data
from helpers.practice import Choice, Number
from helpers.slips import correlation as slips
from helpers.working.correlation import pearson_r, worksheet

_X, _Y = [1, 3, 5], [2, 8, 5]

small_covariance = Number(
    right=lambda: worksheet(_X, _Y).loc["Total", "product"] / (len(_X) - 1),
    slips=lambda: slips.of_covariance(_X, _Y),
    nudge="Find the two means. Subtract them, multiply pair by pair, add, and divide by $n - 1$.",
    worked="The means are 3 and 5, so the products are $(-2)(-3) = 6$, $0 \\times 3 = 0$ and "
    "$2 \\times 0 = 0$. They add up to 6, and $6 / (3 - 1) = 3$.",
)

two_assets = Number(
    right=lambda: 16 + 9 + 2 * 6,
    slips=lambda: slips.of_variance_of_sum(16, 9, 6),
    nudge="There are three terms, and one of them is doubled.",
    worked="$16 + 9 + 2 \\times 6 = 37$. These assets tend to rise and fall together, so their "
    "total swings more than it would if they were unrelated.",
)

faulty_month = Choice(
    right="2",
    reasons={
        "1": "Month 1 has deviations −2 and −2. Two negatives make a positive, so 4 is right.",
        "3": "Month 3's advertising equals the mean, so its product is 0 whatever its sales.",
        "4": "Month 4's sales equal the mean, so its product is 0 whatever its advertising.",
        "5": "Month 5 is 2 above the mean on both variables, so 4 is right.",
    },
    nudge="For each month, work out $(x - 3)(y - 4)$ and compare it with the worksheet.",
    worked="Month 2 has $(2 - 3)(3 - 4) = 1$, where the worksheet says 2.",
)

new_units = Choice(
    right="c",
    reasons={
        "a": "That is what happens to the covariance. And could any r be as large as 900?",
        "b": "The numbers for advertising grow, but so does their standard deviation, "
        "which is on the bottom of the fraction. Look at the top as well.",
        "d": "Adding a fee moves every month and the mean alike, so no deviation changes.",
    },
    nudge="Follow one deviation, $x - \\bar x$, through each change. Then look at both the top and "
    "the bottom of the formula for $r$.",
    worked="The fee moves the mean as far as it moves each month, so it leaves the deviations "
    "alone. The factor of 1,000 appears on the top and the bottom of the fraction, and cancels.",
)


def _power_and_mpg() -> tuple[list[float], list[float]]:
    cars = data.load("mtcars")
    return list(cars.hp), list(cars.mpg)


power_and_mpg = Number(
    right=lambda: pearson_r(*_power_and_mpg()),
    places=3,
    slips=lambda: slips.of_r(*_power_and_mpg()),
    nudge="Copy the line that correlates `wt` with `mpg`, and change one column.",
    worked='`cars["hp"].corr(cars["mpg"])` gives −0.776. Powerful cars go less far on a gallon, '
    "though the points keep less closely to a line than they do for weight.",
)

near_zero = Choice(
    right="b",
    reasons={
        "a": "An r near 0 rules out a straight-line trend only. Sales might peak on mild days.",
        "c": "r measures how closely points follow a line, and not how steep that line is.",
        "d": "r is not a share of days, or of anything else that you could count.",
    },
    nudge="Think of $y = x^2$. What did $r$ say about it, and what did it miss?",
    worked="An $r$ near 0 says that no straight line describes the points well. A strong curve "
    "could be there all the same, so draw the scatterplot before concluding anything.",
)
