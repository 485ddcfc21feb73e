"""Practice questions on tests and intervals."""

from scipy import stats

from helpers.practice import Choice, Number
from helpers.slips import inference as slips

SHUFFLED = [-2.6, -1.4, -0.9, -0.3, 0.1, 0.4, 0.8, 1.7, 2.1, 3.0]

count_the_shuffles = Number(
    right=lambda: sum(abs(slope) >= 2 for slope in SHUFFLED) / len(SHUFFLED),
    slips=lambda: {
        "That is one tail. A slope below −2 is as far from 0 as one above 2.": 0.2,
        "That is the share nearer to 0 than the real slope. Count the others.": 0.7,
        "That is the count. Divide it by the number of shuffles.": 3,
    },
    nudge="Ignore the signs, and count the slopes of size 2.0 or more.",
    worked="Three of the ten (−2.6, 2.1 and 3.0) are at least 2.0 from zero, so $p = 0.3$. "
    "Chance alone often gives a slope like this one.",
)

agency_claim = Number(
    right=lambda: (648.6 - 1000) / 209.0,
    slips=lambda: slips.of_t(648.6, 1000, 209.0),
    nudge="The slope in the null hypothesis is now 1,000, not 0.",
    worked="$t = (648.6 - 1000)/209.0 = -1.68$, which gives $p = 0.11$. The estimate falls short "
    "of the promise, but these 24 months cannot rule the promise out.",
)

meaning_of_p = Choice(
    right="d",
    reasons={
        "a": "The p-value is worked out by supposing that the true slope is 0, so it cannot also "
        "be the chance that this is so.",
        "b": "The p-value is not a size. The slope says how much sales move.",
        "c": "That is a claim about a future sample, and it would depend on the true slope, "
        "which we do not know.",
    },
    nudge="Think of the shuffles. In which world were they made, and what did we count?",
    worked="A p-value starts by supposing the null model, and says how unusual our result would "
    "be there.",
)


def _promotion(multiplier: float) -> list[float]:
    return [1802.6 - multiplier * 392.8, 1802.6 + multiplier * 392.8]


promotion_interval = Number(
    right=lambda: _promotion(stats.t.ppf(0.95, 20)),
    places=0,
    slips=lambda: {
        "That is the 95% interval. A 90% one leaves 5% in each tail.": _promotion(2.086),
        "That leaves 10% in each tail, so it is an 80% interval.": _promotion(stats.t.ppf(0.9, 20)),
        "That uses the normal distribution. Use t on 20 degrees of freedom.": _promotion(1.645),
    },
    nudge="With 5% in the upper tail, what share of the curve lies to the left of $t^*$?",
    worked="`stats.t.ppf(0.95, df=20)` is 1.725, and $1802.6 \\pm 1.725 \\times 392.8$ runs from "
    "1,125 to 2,480 toys. Less confidence buys a narrower interval.",
)

does_it_pay = Choice(
    right="a",
    reasons={
        "b": "That p-value tests a slope of 0. To pay, advertising has to beat 500.",
        "c": "The estimate is above 500, but another 24 months would give another estimate. "
        "Look at the whole interval.",
        "d": "The interval holds values below 500, but it holds values well above 500 too.",
    },
    nudge="Where does 500 lie, compared with the interval from 213 to 1,085?",
    worked="The interval excludes 0 but includes 500. We have good evidence that sales are higher "
    "with more advertising, and cannot yet say whether they are higher by enough.",
)

which_interval = Choice(
    right="c",
    reasons={
        "a": "That interval is for the mean of many such months. A single month has luck of its "
        "own, and often lands outside it.",
        "b": "That is the fitted value. About half of such months will sell more.",
        "d": "That is well beyond both intervals. The risk would be far below 1 in 40, and more "
        "toys would go unsold.",
    },
    nudge="Is the warehouse stocking for an average, or for one month?",
    worked="The warehouse must cope with one month, so it needs the prediction interval. If the "
    "model holds, only about 1 such month in 40 sells more than its upper end.",
)
