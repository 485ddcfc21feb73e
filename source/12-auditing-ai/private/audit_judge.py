"""Read a sentence against a regression and say whether it is sound. Never released.

The bank holds no labels. A sentence's words say what it claims, and the fitted model says whether
the claim holds.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from audit_wording import FRAMES, OPENERS, PHRASES

from helpers.marking.verdicts import RIGHT, Verdict

WHY_SOUND = {
    "hit rate": "A sentence that reads R² as a share of variation, or of squared error, is sound.",
    "wrong variable": "A slope that matches its own predictor's row of the table is sound.",
    "p-value": "A sentence on the evidence is sound when it agrees with that predictor's p-value.",
    "cause": "A sentence that compares stores, and promises no effect of a change, is sound.",
    "range": "A forecast for a store inside the observed range is sound.",
}
MISSED = "An error is not named. Ask all three questions of every sentence."
MISNAMED = "An error is given the wrong kind. Ask what would have to change to make it sound."


class Reading(NamedTuple):
    """The kind of error that a sentence runs the risk of, and whether it makes it."""

    topic: str
    faulty: bool


def read(sentence: str, stores: pd.DataFrame, model: Any) -> Reading:
    """The verdict on one sentence, given the stores and statsmodels' fit to them."""
    claim, name, numbers = _parse(sentence)
    if claim in ("share of variation", "share of stores"):
        share = numbers["r2"] if "r2" in numbers else 100 - numbers["rest"]
        _require(abs(share - 100 * model.rsquared) <= 0.501, sentence)
        return Reading("hit rate", claim == "share of stores")
    if claim == "slope":
        misfit = (model.params[list(PHRASES)] - numbers["slope"]).abs()
        _require(misfit.min() <= 0.0501, sentence)
        return Reading("wrong variable", misfit.idxmin() != name)
    significant = model.pvalues[name] < 0.05
    if claim in ("significant", "not significant"):
        return Reading("p-value", bool(significant) != (claim == "significant"))
    if claim in ("association", "cause"):
        _require(significant and model.params[name] > 0, sentence)
        return Reading("cause", claim == "cause")
    column = stores[name]
    cups = stores["Sales"].mean() + model.params[name] * (numbers["value"] - column.mean())
    _require(abs(numbers["cups"] - cups) <= 0.501, sentence)
    return Reading("range", not column.min() <= numbers["value"] <= column.max())


def audit(
    passage: pd.Series, stores: pd.DataFrame, model: Any
) -> tuple[dict[int, str], dict[int, str]]:
    """By sentence number: the kind of each error, and why each other sentence is sound."""
    readings = {number: read(sentence, stores, model) for number, sentence in passage.items()}
    errors = {number: topic for number, (topic, faulty) in readings.items() if faulty}
    sound = {number: WHY_SOUND[topic] for number, (topic, faulty) in readings.items() if not faulty}
    return errors, sound


def judge_kinds(given: Mapping[str, str], errors: Mapping[int, str]) -> Verdict:
    """An error rightly named earns a share, and naming a sound sentence costs one."""
    named = {int(number): kind for number, kind in given.items()}
    if named == errors:
        return RIGHT
    right = [number for number in errors if named.get(number) == errors[number]]
    faults = {
        MISSED: errors.keys() - named.keys(),
        MISNAMED: (errors.keys() & named.keys()) - set(right),
    }
    alarms = named.keys() - errors.keys()
    made = [advice for advice, numbers in faults.items() if numbers]
    tally = f"Errors rightly named: {len(right)}. Sound sentences named as errors: {len(alarms)}."
    credit = max(0, len(right) - len(alarms)) / len(errors)
    return Verdict("slip" if made else "wrong", credit, " ".join([tally, *made]), made)


def _parse(sentence: str) -> tuple[str, str, dict[str, float]]:
    """The claim that a sentence makes, the predictor that it names (if any) and its numbers."""
    text = sentence.removesuffix(".")
    for opener in OPENERS:
        text = text.removeprefix(opener)
    numbers = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]
    shape = re.sub(r"\d+(?:\.\d+)?", "#", text).lower()
    _require(shape in _shapes(), sentence)
    claim, name, slots = _shapes()[shape]
    return claim, name, dict(zip(slots, numbers, strict=True))


@cache
def _shapes() -> dict[str, tuple[str, str, list[str]]]:
    """Every sentence that can be said, with # for each number: its claim, predictor and slots."""
    blanks = dict.fromkeys(["r2", "rest", "slope", "cups", "value"], "#")
    return {
        frame.format(**phrases, **blanks).lower(): (
            claim,
            name,
            [slot for slot in re.findall(r"{(\w+)}", frame) if slot in blanks],
        )
        for claim, frames in FRAMES.items()
        for frame in frames
        for name, phrases in PHRASES.items()
    }


def _require(holds: bool, sentence: str) -> None:
    if not holds:
        raise ValueError(
            f"This does not fit the stores or the wording; rebuild the bank: {sentence}"
        )
