"""A simulated hotel chain that trains some of its lowest-scoring hotels."""

import numpy as np
import pandas as pd

from helpers.columns import Column
from helpers.own import Random, Student, apart
from helpers.slips import reversion as slips

HOTELS, SHORTLIST, GROUP = 200, 60, 20
Chain = dict[str, Column]


def my_hotels(me: Student) -> pd.DataFrame:
    """Guest scores for three years. After year 2, a lottery trains half of the 60 lowest."""
    chain = pd.DataFrame(me.draw("hotels", _simulate, _suits))
    chain.index = pd.RangeIndex(1, HOTELS + 1, name="hotel")
    return chain.astype({"shortlisted": bool, "trained": bool})


def _simulate(random: Random) -> Chain:
    reliability = random.uniform(0.4, 0.7)
    skill = np.sqrt(reliability) * random.normal(size=HOTELS)
    luck = np.sqrt(1 - reliability) * random.normal(size=(3, HOTELS))
    year1, year2, year3 = (random.uniform(62, 72) + random.uniform(6, 9) * (skill + luck)).round(1)
    lowest = np.argsort(year2, kind="stable")[:SHORTLIST]
    shortlisted, trained = np.zeros((2, HOTELS))
    shortlisted[lowest], trained[random.permutation(lowest)[: SHORTLIST // 2]] = 1, 1
    year3 = (year3 + trained * 17 * random.uniform() ** 2).round(1)
    scores = {"year1": year1, "year2": year2, "year3": year3}
    return {**scores, "shortlisted": shortlisted, "trained": trained}


def _suits(chain: Chain) -> bool:
    in_range = max(chain[year].max() for year in ("year1", "year2", "year3")) < 100
    return in_range and _gains_suit(chain) and _years_suit(chain["year1"], chain["year2"])


def _gains_suit(chain: Chain) -> bool:
    """Each kind of hotel has a mean gain of its own, and no ratio of two sits on a boundary."""
    gain, kind = chain["year3"] - chain["year2"], chain["shortlisted"] + chain["trained"]
    means, ranked = np.array([gain[kind == k].mean() for k in range(3)]), np.sort(chain["year2"])
    ratios = np.divide.outer(means, means)
    return bool(
        np.median(means) > 2
        and np.diff(means).min() > 0.2
        and ranked[SHORTLIST - 1] < ranked[SHORTLIST]
        and min(abs(ratios - edge).min() for edge in (0.3, 0.55)) > 0.04
    )


def _years_suit(first: Column, second: Column) -> bool:
    r, order = np.corrcoef(first, second)[0, 1], np.argsort(first)
    one, two = (first.mean(), first.std(ddof=1)), (second.mean(), second.std(ddof=1))
    ranked, best = first[order], first.max()
    forwards = two[0] + r * (best - one[0]) / one[1] * two[1]
    back, forth = (b[0] + r * (82 - a[0]) / a[1] * b[1] for a, b in [(two, one), (one, two)])
    return bool(
        0.35 < r < 0.75
        and second.max() > 83
        and abs(back - forth) > 0.2  # so that predicting the wrong way shows
        and abs(r**2 + r - 1) > 0.02  # or r would pass for 1 − r²
        and abs(r**2 - 0.5) > 0.02
        and 0.015 < abs(two[1] / one[1] - 1) < 0.06
        and all(ranked[cut - 1] < ranked[cut] for cut in (GROUP, -GROUP, -1))
        and second[order[:GROUP]].mean() > ranked[:GROUP].mean() + 2
        and second[order[-GROUP:]].mean() < ranked[-GROUP:].mean() - 2
        and apart(forwards, slips.of_prediction_between_scales(best, *one, *two, r), 1)
    )
