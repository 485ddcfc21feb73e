"""Practice for unit 11."""

import pandas as pd

from helpers import data
from helpers.practice import Choice, Number
from helpers.slips import causation as slips
from helpers.slips import common
from helpers.working.causation import kiosk_days


def kiosks() -> pd.DataFrame:
    """The lesson's 150 simulated days. A dollar of advertising sells one cone."""
    return pd.DataFrame(kiosk_days(effect=1, pull=3, lottery=False, seed=1))


def _mass_r(species: str | None = None) -> float:
    penguins = data.load("penguins")
    rows = penguins[penguins["species"] == species] if species else penguins
    return float(rows["body_mass_g"].corr(rows["bill_depth_mm"]))


which_way = Choice(
    right="b",
    reasons={
        "a": "That would be advertising raising sales. Here the sales came first.",
        "c": "No third quantity is needed. One of the two sets the other directly.",
        "d": "Every month is in the data, so nothing has been filtered out.",
    },
    nudge="Which of the two numbers is known first?",
    worked="Sales set the budget, so the two would be correlated even if nobody ever saw an "
    "advertisement. That is reverse cause.",
)

what_to_hold_fixed = Choice(
    right="a",
    reasons={
        "b": "Shorter queues are how the training works. Holding them fixed hides that effect.",
        "c": "One of these comes after the training, and carries part of its effect.",
        "d": "One of these helped to decide who was trained, and affects sales too.",
    },
    nudge="Draw the arrows. Which one points into training, and which one out of it?",
    worked="Size causes both training and sales, so it is a confounder: hold it fixed. Queue "
    "length is a mediator: leave it free to change.",
)

gentoo = Number(
    right=lambda: _mass_r("Gentoo"),
    slips=lambda: {
        "That is all the species pooled. Keep only the Gentoo rows.": _mass_r(),
        "That is the Adelie penguins' correlation.": _mass_r("Adelie"),
        "That is the Chinstrap penguins' correlation.": _mass_r("Chinstrap"),
        common.SQUARED: _mass_r("Gentoo") ** 2,
    },
    nudge='Start with `gentoo = penguins[penguins.species == "Gentoo"]`.',
    worked="`gentoo.body_mass_g.corr(gentoo.bill_depth_mm)` is 0.72: positive, although the "
    "pooled correlation is −0.47. The paradox strikes again.",
)

loyalty_card = Number(
    right=lambda: (260 - 200) - (195 - 150),
    places=0,
    slips=lambda: slips.of_difference_in_differences([200, 260], [150, 195]),
    nudge="Find each town's change, then the difference between the changes.",
    worked="$(260 - 200) - (195 - 150) = 60 - 45 = 15$ cones a day, provided that the two towns "
    "would otherwise have risen by the same amount.",
)

leak = Choice(
    right="d",
    reasons={
        "a": "A weather forecast may be wrong, but you do have it the evening before.",
        "b": "Today's sales are in the till by the evening, so they are fair to use.",
        "c": "The calendar is known well in advance.",
    },
    nudge="Imagine making the forecast this evening. Which number could you not look up?",
    worked="Tomorrow's napkins are counted only after tomorrow's sales. They would predict "
    "superbly in the records, and be unavailable whenever a forecast was needed.",
)

missing_days = Choice(
    right="c",
    reasons={
        "a": "Those days are the busiest, so dropping them silently hides a bias.",
        "b": "Zero says that nothing was sold, on the days when most was.",
        "d": "The mean is too low for the busiest days, and it passes a guess off as a record.",
    },
    nudge="Are the missing days like the others? What would a reader need to know?",
    worked="The gaps depend on sales themselves, so the remaining days are a selected sample. "
    "Report the number and the reason, and see whether plausible values change the conclusion.",
)
