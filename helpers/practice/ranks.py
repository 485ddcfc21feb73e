"""Practice questions on rank correlation."""

from scipy.stats import rankdata

from helpers.practice import Choice, Number
from helpers.slips import ranks as slips
from helpers.working.ranks import shortcut, spearman

TEAS = [8, 11, 15, 18, 90], [62, 55, 80, 71, 90]
GRADES = [4, 2, 4, 5, 4]
TASTERS = [1, 2, 2, 4, 5, 5, 6], [2, 1, 3, 3, 3, 6, 4]

ordinal = Choice(
    right="b",
    reasons={
        "a": "Weights have meaningful gaps: 10 g is the same amount anywhere on the scale.",
        "c": "Countries are categories with no natural order, so they cannot be ranked.",
        "d": "The codes are only labels. Supplier 3 is not more of anything than supplier 2.",
    },
    nudge="Look for values with a natural order but no measured distance between them.",
    worked="Light, medium and dark have an order, but nothing says that the two steps are equal.",
)

teas = Number(
    right=lambda: shortcut(*TEAS),
    slips=lambda: slips.of_shortcut(*TEAS),
    nudge="The prices are already in order. Rank the scores, then find each $d$.",
    worked="The score ranks are 2, 1, 4, 3, 5, so $d$ is −1, 1, −1, 1, 0 and $\\sum d^2 = 4$. "
    "Then $R = 1 - 24/(5 \\times 24) = 0.8$.",
)

perfect = Choice(
    right="d",
    reasons={
        "a": "Points on a straight line would make Pearson's $r$ equal to 1 as well.",
        "b": "A single step down would put two ranks out of order and bring $R$ below 1.",
        "c": "The coefficients measure different things, and can differ with no mistake made.",
    },
    nudge="What must be true of the two rankings for every $d$ to be 0?",
    worked="$R = 1$ says that the orders match exactly. $r < 1$ says that the points are not on "
    "one straight line. So $y$ always rises, by uneven amounts.",
)

average_ranks = Number(
    right=lambda: rankdata(GRADES),
    slips=lambda: slips.of_ranks(GRADES),
    nudge="Sort the grades. Which three positions do the 4s occupy?",
    worked="The 4s occupy positions 2, 3 and 4, so each gets 3. In the original order the "
    "ranks are `[3, 1, 3, 5, 3]`.",
)

tied = Number(
    right=lambda: spearman(*TASTERS),
    places=3,
    slips=lambda: {
        **slips.of_tied(*TASTERS),
        "That is the textbook approximation, correctly worked. Now find the exact value.": shortcut(
            *TASTERS, corrected=True
        ),
    },
    nudge="Correlate the average ranks, or give `.corr` a `method`.",
    worked='`third.corr(fourth, method="spearman")` gives 0.793, as does '
    "`third.rank().corr(fourth.rank())`.",
)

near_zero = Choice(
    right="a",
    reasons={
        "b": "The brewing data has $R = 0$ and a very strong relation.",
        "c": "One wild point can move $r$ far from 0 while $R$ stays near it.",
        "d": "An arch is one possibility. A shapeless cloud gives the same $R$.",
    },
    nudge="Which kind of pattern does $R$ look for, and which kinds can it miss?",
    worked="$R$ near 0 shows only that there is little overall rise or fall. Plot the data to "
    "learn whether there is another pattern.",
)
