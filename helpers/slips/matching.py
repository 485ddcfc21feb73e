"""Marking for a matching question whose advice depends on the option chosen."""

from collections.abc import Callable, Mapping

from helpers.marking.verdicts import Verdict, combine, judge_choice


def by_option(
    right: Mapping[str, str], reasons: Mapping[str, str]
) -> Callable[[Mapping[str, str]], Verdict]:
    """A judge for `key.custom`. Each item is worth the same, and a wrong one gets its reason.

    >>> judge = by_option({"A": "curve", "B": "skew"}, {"curve": "Nothing bends here."})
    >>> judge({"A": "curve", "B": "curve"}).message
    'B: Nothing bends here.'
    """
    return lambda given: combine(
        {item: judge_choice(given.get(item, ""), [right[item]], reasons) for item in right}
    )
