"""An assignment's visible tests. Each asks whether an answer is of the right kind, and records it.

None of them knows whether the answer is right: that is settled when the notebook is graded.

>>> number("r", 0.9, between=(-1, 1))
✓ r is recorded as 0.9
  Whether it is right is settled at grading.
"""

import copy
import reprlib
import sys
from collections.abc import Callable, Sequence
from typing import Any

from helpers.marking import answers
from helpers.marking.answers import RECORDED, Labels, Unanswered, WrongKind

Probes = Sequence[tuple[Any, ...]]


def number(name: str, value: Any, between: tuple[float, float] | None = None) -> None:
    """One number. `between` is the range that any value of its kind must lie in."""

    def out_of_range(number: float) -> str:
        if between is None or between[0] - 1e-9 <= number <= between[1] + 1e-9:
            return ""
        return f"is {number:g}, but it has to lie between {between[0]:g} and {between[1]:g}."

    _record(name, lambda: answers.as_number(value), out_of_range)


def numbers(name: str, value: Any, entries: int | Labels) -> None:
    """Several numbers. `entries` says how many, or gives their labels in order."""
    _record(name, lambda: answers.as_numbers(value, entries))


def table(name: str, value: Any, columns: Labels, rows: int | Labels) -> None:
    """A table of numbers with these columns. `rows` says how many, or gives their labels."""
    _record(name, lambda: answers.as_table(value, columns, rows))


def choice(name: str, value: Any, options: Labels) -> None:
    """One option: a letter from "abcd", or one of a list of words or numbers."""
    _record(name, lambda: answers.as_choice(value, options))


def choices(name: str, value: Any, options: Labels) -> None:
    """All the options that apply."""
    _record(name, lambda: answers.as_choices(value, options))


def matching(name: str, value: Any, items: Labels, options: Labels) -> None:
    """A dictionary that gives items an option each."""
    _record(name, lambda: answers.as_matching(value, items, options))


def function(name: str, value: Any, probes: Probes) -> None:
    """A function that returns numbers. It is called on each tuple of arguments in `probes`."""
    _record(name, lambda: results(value, probes))


def results(function: Any, probes: Probes) -> list[list[float]]:
    """What `function` returns for each probe, given copies that it is free to change."""
    if function is ...:
        raise Unanswered
    if not callable(function):
        raise WrongKind("should be a function, written with def.")
    return [_result(function, copy.deepcopy(arguments)) for arguments in probes]


def _result(function: Callable[..., Any], arguments: tuple[Any, ...]) -> list[float]:
    try:
        result = function(*arguments)
    except NotImplementedError:
        raise Unanswered from None
    except Exception as error:
        raise WrongKind(f"failed when it was tried: {type(error).__name__}: {error}") from None
    if result is None:
        raise WrongKind("returned nothing. Its last line should start with return.")
    return answers.flat_numbers(result)


def _record(name: str, read: Callable[[], Any], doubt: Callable[[Any], str] = lambda _: "") -> None:
    try:
        value = read()
        problem = doubt(value)
    except WrongKind as advice:
        value, problem = None, str(advice)
    RECORDED[name] = {"value": value, "problem": problem}
    if problem:  # nbgrader's Validate button counts anything on stderr as a failure
        print(f"✗ {name} {problem}", file=sys.stderr)
    else:
        print(
            f"✓ {name} is recorded as {brief(value)}\n  Whether it is right is settled at grading."
        )


def brief(value: Any) -> str:
    """A recorded value, short enough for one line."""
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, list):
        return "[" + ", ".join([*map(brief, value[:6]), *["..."] * (len(value) > 6)]) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {brief(part)}" for name, part in value.items()) + "}"
    return reprlib.repr(value)
