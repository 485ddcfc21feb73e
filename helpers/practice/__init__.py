"""The lessons' practice questions, one module to a unit. They carry no marks.

A question has three verbs: `check(answer)`, `hint()` and `solution()`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from IPython.display import Markdown, display

from helpers.marking import answers, verdicts
from helpers.marking.verdicts import Slips, Verdict


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    """`nudge` is the hint and `worked` the solution, both in Markdown."""

    nudge: str
    worked: str

    def check(self, answer: Any = ...) -> None:
        """Say whether `answer` is right and, if it is not, the likely reason."""
        try:
            verdict = self.judge(answer)
        except answers.Unanswered:
            self._offer_help("**○ Not tried yet.** Put your answer in place of the `...`.")
        except answers.WrongKind as advice:
            self._offer_help(f"**○ Nothing to check yet.** Your answer {advice}")
        else:
            if verdict.status == "right":
                display(Markdown(f"> **✓ Right.** {_quoted(self.worked)}"))
            else:
                self._offer_help(f"**✗ Not yet.** {verdict.message}")

    def hint(self) -> None:
        """A push in the right direction."""
        display(Markdown(f"> **Hint.** {_quoted(self.nudge)}"))

    def solution(self) -> None:
        """The answer, worked through."""
        display(Markdown(f"> **Solution.** {_quoted(self.worked)}"))

    @abstractmethod
    def judge(self, answer: Any) -> Verdict:
        """The verdict on `answer`."""

    def _offer_help(self, message: str) -> None:
        solution = _folded("Still stuck? Show the worked solution", self.worked)
        help_text = _folded("Show a hint", f"{self.nudge}\n\n{solution}")
        display(Markdown(f"> {_quoted(message)}\n\n{help_text}"))


@dataclass(frozen=True, kw_only=True)
class Number(Question):
    """A number or several. The right value and the slips are computed when an answer comes."""

    right: Callable[[], Any]
    places: int = 2
    slips: Callable[[], Slips] = dict

    def judge(self, answer: Any) -> Verdict:
        right = answers.flat_numbers(self.right())
        given = answers.as_numbers(answer, len(right)) if right[1:] else answers.as_number(answer)
        return verdicts.judge_numbers(given, right, verdicts.half_unit(self.places), self.slips())


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    """One option. `reasons` explains every wrong one."""

    right: str
    reasons: Mapping[str, str]

    def judge(self, answer: Any) -> Verdict:
        given = answers.as_choice(answer, sorted([self.right, *self.reasons]))
        return verdicts.judge_choice(given, [self.right], self.reasons)


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _quoted(text: str) -> str:
    return text.replace("\n", "\n> ")
