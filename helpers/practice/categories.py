"""Practice questions on dummy variables and interactions."""

import pandas as pd

from helpers import data
from helpers.practice import Choice, Number
from helpers.slips import categories as slips


def _region_gaps() -> tuple[float, float]:
    a, b = slips.gaps(data.load("deliveries"), "Region", "C")
    return a, b


def _penguins() -> pd.DataFrame:
    return data.load("penguins").dropna(subset=["body_mass_g"])


def _gentoo_terms() -> tuple[float, float]:
    birds = _penguins().query("species != 'Chinstrap'")
    gentoo = (birds["species"] == "Gentoo").astype(int)
    _, slope, _, extra = slips.with_product(
        birds["body_mass_g"], birds["flipper_length_mm"], gentoo
    )
    return slope, extra


def _flipper_and_bill() -> tuple[pd.Series, pd.Series, pd.Series]:
    birds = _penguins()
    return birds["body_mass_g"], birds["flipper_length_mm"], birds["bill_length_mm"]


recoding = Choice(
    right="b",
    reasons={
        "a": "A is still one step above B, so one step still has to cover the same gap.",
        "c": "Both numberings can give each region any height it needs, so they fit equally well.",
        "d": "The intercept is the prediction at code 0. Is that still region B?",
    },
    nudge="Adding 1 to a predictor slides the picture sideways. What does that do to a line?",
    worked="The regions are still one step apart, so the gap and the predictions stay. The "
    "intercept now belongs to a code of 0, which no region has, and falls by one gap.",
)

how_many = Number(
    right=lambda: (7 - 1) + (2 - 1),
    places=0,
    slips=lambda: {
        "That is a dummy for every category, which is the dummy trap.": 7 + 2,
        "Each categorical predictor needs a reference of its own.": 7 + 2 - 1,
        "That covers the days. The weather needs representing too.": 7 - 1,
        "One column for each predictor would put the days on a numbered scale.": 2,
    },
    nudge="Take each predictor in turn, and leave out one of its categories.",
    worked="Six for the days and one for the weather make 7. The intercept stands for the "
    "reference day in the reference weather.",
)

a_against_b = Number(
    right=lambda: _region_gaps()[0] - _region_gaps()[1],
    places=1,
    slips=lambda: {
        "That is A against the reference, C. B is not quite level with C.": _region_gaps()[0],
        "Both gaps are measured from C, so subtract one from the other.": sum(_region_gaps()),
        slips.REVERSED: _region_gaps()[1] - _region_gaps()[0],
        "That is the earlier fit to 30 trips. Use the model of all 47.": slips.gaps(
            data.load("deliveries").query("Region != 'C'"), "Region", "B"
        ),
    },
    nudge="You know how far A is above C, and how far B is above C.",
    worked="$107.71 - 1.21 = 106.5$ minutes. It differs a little from the earlier 106.84 because "
    "region C's trips now help to estimate the shared slopes.",
)

region_b = Choice(
    right="d",
    reasons={
        "a": "A large p-value does not prove a gap of zero. Look at how wide the interval is.",
        "b": "A dummy is compared with the reference, not with an average of all the regions.",
        "c": "A p-value is worked out by assuming no gap. It is not the chance that there is none.",
    },
    nudge="Which region is B being compared with, and which gaps does the interval allow?",
    worked="The interval runs from −14.5 to +16.9 minutes against C. Zero is plausible, and so "
    "is a quarter of an hour.",
)

gentoo_slope = Number(
    right=lambda: 10 * sum(_gentoo_terms()),
    places=0,
    slips=lambda: {
        "That uses the slope of the reference species, Adelie.": 10 * _gentoo_terms()[0],
        "That uses only the amount by which the Gentoo line is steeper.": 10 * _gentoo_terms()[1],
        "That is the difference for one millimetre.": sum(_gentoo_terms()),
    },
    nudge="The slope is $b_1 + b_3 z$ with $z = 1$. The rows with a colon are the interactions.",
    worked="The Gentoo slope is the Adelie slope plus the Gentoo extra: $32.83 + 21.79 = 54.62$ "
    "grams per millimetre. Over 10 mm, that is 546 g.",
)

slope_at_fifty = Number(
    right=lambda: slips.with_product(*_flipper_and_bill()) @ [0, 1, 0, 50],
    places=0,
    slips=lambda: {
        **slips.of_slope_at(*_flipper_and_bill(), 50),
        "That is the slope at a bill of 40 mm.": slips.with_product(*_flipper_and_bill())
        @ [0, 1, 0, 40],
    },
    nudge="Here $x$ is flipper length and $z$ is bill length. Put $z = 50$ into $b_1 + b_3 z$.",
    worked="$-7.31 + 1.20 \\times 50$ is about 53 grams per millimetre of flipper.",
)
