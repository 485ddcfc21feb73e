"""What grading finds. Marks are stored in the gradebook as JSON, field for field."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Part:
    """The verdict on one checked answer. `given` and `right` are text, for showing."""

    name: str
    status: str
    credit: float
    message: str
    slips: list[str]
    given: str
    right: str


@dataclass(frozen=True)
class Mark:
    """One graded cell. A `score` of None waits for a person, and `fault` may tell them why.

    `remark` and `errors` are for the student, and `sections` are (unit or "", lesson heading).
    """

    notebook: str
    name: str
    points: float
    score: float | None
    automatic: bool = True
    work: str = ""
    remark: str = ""
    fault: str = ""
    errors: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    sections: list[list[str]] = field(default_factory=list)

    @property
    def lost_points(self) -> bool:
        return self.score is not None and self.score < self.points

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Mark":
        return replace(cls(**stored), parts=[Part(**part) for part in stored["parts"]])


@dataclass
class Result:
    """One submission. If there is a `cause`, it could not be graded and has no marks.

    `typed_id` is None where the notebook asks for none. `notebooks` go to autograded/.
    """

    marks: list[Mark] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    cause: str = ""
    typed_id: str | None = None
    notebooks: dict[str, bytes] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(mark.score or 0 for mark in self.marks)
