"""The verbs of a hidden test. Each judges the answer that `check` recorded under the same name.

The right values are arguments, computed in the instructor's notebook; none is stored here.
A cell's points are shared among its verdicts in proportion to `weight`.

>>> from helpers import check
>>> check.number("r", 0.9004)
✓ r is recorded as 0.9004
  Whether it is right is settled at grading.
>>> number("r", 0.9, places=2, slips={"That is r squared.": 0.9**2})
r earns 100%: Right.
"""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from helpers import check
from helpers.marking import answers, verdicts
from helpers.marking.answers import RECORDED, Labels, WrongKind
from helpers.marking.verdicts import FOLLOWS, RIGHT, Slips, Verdict, close, half_unit

Rule = Callable[..., Any]
"""Works out an answer from earlier ones, which its parameters name: `lambda r: r**2`."""


@dataclass(frozen=True)
class Judged:
    """A verdict on one answer, with the right value and the slips that were looked for."""

    name: str
    verdict: Verdict
    weight: float
    right: Any
    slips: dict[str, Any] = field(default_factory=dict)


JUDGED: dict[str, Judged] = {}
SECTIONS: list[tuple[str, str]] = []


def section(heading: str, unit: str = "") -> None:
    """The heading to reread if this question loses marks, in this unit's lesson or in `unit`'s."""
    SECTIONS.append((unit, heading))


def number(
    name: str,
    right: Any,
    places: int = 3,
    *,
    within: float | None = None,
    slips: Slips | None = None,
    accept: Sequence[Any] = (),
    follows: Rule | None = None,
    weight: float = 1,
) -> None:
    """A number or several, right to `places` decimal places, or `within` a distance.

    `accept` lists other values that are right, by another convention. `follows` gives credit to
    the right working on a wrong earlier answer. Several numbers earn all or nothing.
    """
    tolerance = half_unit(places) if within is None else within

    def judge(given: Any) -> Verdict:
        if any(close(given, value, tolerance) for value in [right, *accept]):
            return RIGHT
        carried, verdict = _carried(follows)
        if close(given, carried, tolerance) and not _trivial(given):
            return verdict
        return verdicts.judge_numbers(given, right, tolerance, slips or {})

    wrong_values = {advice: _plain(value) for advice, value in (slips or {}).items()}
    answers.flat_numbers(right)  # a key that is NaN must stop the marking
    custom(name, judge, right=_plain(right), slips=wrong_values, weight=weight)


numbers = number


def table(
    name: str,
    right: pd.DataFrame,
    places: int = 3,
    *,
    within: float | None = None,
    slips: Slips | None = None,
    accept: Sequence[pd.DataFrame] = (),
    follows: Rule | None = None,
    weight: float = 1,
) -> None:
    """A table, marked column by column. The options are those of `number`, as whole tables."""
    tolerance = half_unit(places) if within is None else within
    wrong_tables = {advice: _plain(slip) for advice, slip in (slips or {}).items()}

    def judge(given: Any) -> Verdict:
        carried, verdict = _carried(follows)

        def judge_column(label: str, values: Any) -> Verdict:
            if any(close(given[label], _plain(each)[label], tolerance) for each in accept):
                return RIGHT
            known = {advice: slip[label] for advice, slip in wrong_tables.items()}
            direct = verdicts.judge_numbers(given[label], values, tolerance, known)
            agrees = carried is not None and close(given[label], carried[label], tolerance)
            return verdict if agrees and not direct.credit else direct

        columns = _plain(right).items()
        return verdicts.combine({label: judge_column(label, values) for label, values in columns})

    custom(name, judge, right=_plain(right), slips=wrong_tables, weight=weight)


def choice(
    name: str,
    right: str | int,
    reasons: Mapping[Any, str] | None = None,
    *,
    accept: Sequence[str | int] = (),
    follows: Rule | None = None,
    weight: float = 1,
) -> None:
    """One option. `reasons` says what is amiss with each other option, without giving it away."""
    allowed = [str(option) for option in [right, *accept]]
    why = _as_text(reasons)

    def judge(given: Any) -> Verdict:
        carried, verdict = _carried(follows)
        if given not in allowed and carried is not None and given == str(carried):
            return verdict
        return verdicts.judge_choice(given, allowed, why)

    slips = {reason: option for option, reason in why.items() if option not in allowed}
    custom(name, judge, right=str(right), slips=slips, weight=weight)


def choices(
    name: str,
    right: Labels,
    options: Labels,
    reasons: Mapping[Any, str] | None = None,
    *,
    follows: Rule | None = None,
    weight: float = 1,
) -> None:
    """All the options that apply. False alarms cancel finds, so picking everything earns 0.

    For the same reason, `follows` gives no credit for picking everything or nothing.
    """
    wanted = answers.as_choices(right, options)
    why = _as_text(reasons)

    def judge(given: Any) -> Verdict:
        picked, (carried, verdict) = answers.as_choices(given, options), _carried(follows)
        agrees = carried is not None and picked == answers.as_choices(carried, options)
        if agrees and picked != wanted and 0 < len(picked) < len(options):
            return verdict
        return verdicts.judge_choices(picked, wanted, len(options), why)

    slips = {reason: [*wanted, option] for option, reason in why.items() if option not in wanted}
    custom(name, judge, right=wanted, slips=slips, weight=weight)


def matching(
    name: str,
    right: Mapping[Any, Any],
    advice: Mapping[Any, str] | None = None,
    *,
    reasons: Mapping[Any, str] | None = None,
    weight: float = 1,
) -> None:
    """An option for each item, each worth the same.

    A wrong item is told the reason for the option that was chosen, or else that item's `advice`.
    """
    wanted, by_item, by_option = _as_text(right), _as_text(advice), _as_text(reasons)

    def judge_item(item: str, option: str) -> Verdict:
        why = {option: by_item[item]} if option and item in by_item else {}
        return verdicts.judge_choice(option, [wanted[item]], why | by_option)

    def judge(given: Any) -> Verdict:
        chosen = dict(given)
        return verdicts.combine({item: judge_item(item, chosen.get(item, "")) for item in wanted})

    custom(name, judge, right=wanted, weight=weight)


def function(
    name: str,
    right: Callable[..., Any],
    probes: check.Probes,
    places: int = 4,
    *,
    slips: Mapping[str, Callable[..., Any]] | None = None,
    weight: float = 1,
) -> None:
    """A function that agrees with `right` on every probe. Each slip is a function too."""
    wrong = {advice: [slip(*each) for each in probes] for advice, slip in (slips or {}).items()}
    number(name, check.results(right, probes), places, slips=wrong, weight=weight)


def custom(
    name: str,
    judge: Callable[[Any], Verdict],
    *,
    right: Any,
    slips: Slips | None = None,
    weight: float = 1,
) -> None:
    """A rule of your own: `judge` takes the recorded value and returns a `Verdict`."""
    record = RECORDED.get(name, {"value": None, "problem": "is not answered yet."})
    if record["value"] is None:
        verdict = Verdict("missing", 0, f"{name} {record['problem']}".replace(" yet.", "."))
    else:
        verdict = judge(record["value"])
    JUDGED[name] = Judged(name, verdict, weight, right, dict(slips or {}))
    # On stderr, a wrong answer fails under a bare nbgrader too.
    stream = sys.stdout if verdict.credit == 1 else sys.stderr
    print(f"{name} earns {verdict.credit:.0%}: {verdict.message}", file=stream)


def answer(name: str) -> Any:
    """The plain value recorded for an earlier answer, or None."""
    return RECORDED[name]["value"] if name in RECORDED else None


def _carried(rule: Rule | None) -> tuple[Any, Verdict]:
    """What `rule` makes of the earlier answers, and the verdict on an answer that agrees with it.

    There is nothing to agree with if an earlier answer is missing, or is wrong and trivial. If they
    are all right, then working from them as they were rounded is right too.
    """
    earlier = {name: answer(name) for name in inspect.signature(rule).parameters} if rule else {}
    mistaken = [name for name in earlier if JUDGED[name].verdict.status != "right"]
    if rule and None not in earlier.values() and not any(_trivial(earlier[n]) for n in mistaken):
        with suppress(ArithmeticError, ValueError):  # the root of a negative, say
            return rule(**earlier), FOLLOWS if mistaken else RIGHT
    return None, FOLLOWS


def _trivial(value: Any) -> bool:
    """Zeros and ones leave no working to give credit for."""
    with suppress(WrongKind):
        return all(abs(each) in (0, 1) for each in answers.flat_numbers(value))
    return False


def _as_text(labelled: Mapping[Any, Any] | None) -> dict[str, str]:
    """Labels are recorded as text, so the option 7 and the option "7" are one."""
    return {str(label): str(text) for label, text in (labelled or {}).items()}


def _plain(value: Any) -> Any:
    """A number, a list of numbers or a dictionary of columns; None where it is not finite."""
    if isinstance(value, pd.DataFrame):
        return {str(label): answers.flat_numbers(values) for label, values in value.items()}
    with suppress(WrongKind):
        flat = answers.flat_numbers(value)
        return flat[0] if len(flat) == 1 else flat
    return None
