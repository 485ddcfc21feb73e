"""The instructor's copy of a notebook, against which every submission is rebuilt."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from coursetools.notebooks import code
from coursetools.notebooks.reading import Cell, Json, cells_of, part

Role = Literal["prose", "free", "locked", "answer", "test"]


@dataclass(frozen=True)
class MasterCell:
    """A cell as released, with the `full` text that has its solution or hidden tests."""

    role: Role
    released: Cell
    metadata: Json
    full: str
    hidden: str = ""

    @property
    def name(self) -> str:
        return self.released.name

    @property
    def points(self) -> float | None:
        """What the cell is worth, or None if it is not graded."""
        graded = any(part(self.metadata, "nbgrader", kind) for kind in ("grade", "task"))
        return float(self.metadata["nbgrader"].get("points", 0)) if graded else None

    @cached_property
    def checked(self) -> list[str]:
        """The answers that this test's visible part records."""
        return code.CHECKED.findall(self.released.source) if self.role == "test" else []

    @cached_property
    def keyed(self) -> bool:
        """Is this test marked outside the student's process? Others are ordinary nbgrader tests."""
        return bool(self.checked or code.KEYED.search(self.hidden))

    @property
    def ordinary(self) -> bool:
        return self.role == "test" and not self.keyed


@dataclass(frozen=True)
class Master:
    """One notebook of a unit. `released` is the file that students get."""

    name: str
    cells: tuple[MasterCell, ...]
    released: Json

    @classmethod
    def of(
        cls, name: str, released: Json, full: dict[str, str], hidden: dict[str, str]
    ) -> "Master":
        """From the released notebook, and the full and hidden texts by nbgrader's cell names."""
        cells = tuple(
            MasterCell(
                _role(raw),
                cell,
                part(raw, "metadata") or {},
                full.get(cell.name, cell.source),
                hidden.get(cell.name, ""),
            )
            for raw, cell in zip(released["cells"], cells_of(released), strict=True)
        )
        return cls(name, cells, released)

    @property
    def graded(self) -> list[MasterCell]:
        return [cell for cell in self.cells if cell.points is not None]

    @cached_property
    def keyed(self) -> bool:
        return any(cell.keyed for cell in self.cells)

    @cached_property
    def solution_names(self) -> set[str]:
        """Every name that running a solution may set, which are the student's to set too."""
        answers = [cell for cell in self.cells if cell.role == "answer" and cell.released.is_code]
        shared = re.findall(r"\bglobal (.+)", "\n".join(cell.full for cell in self.cells))
        return code.words(" ".join(shared)).union(*(code.binds(cell.full) for cell in answers))

    @cached_property
    def targets(self) -> dict[int, set[str]]:
        """For each answer cell, by position, the names that it must define for the tests."""
        wanted = {"student_id"}
        for test in (cell for cell in self.cells if cell.role == "test"):
            ordinary = code.words(test.full) - set(code.binds(test.full))
            wanted.update(test.checked if test.keyed else ordinary)
        return {
            index: wanted & {*code.binds(cell.full), *_placeholders(cell.released.source)}
            for index, cell in enumerate(self.cells)
            if cell.role == "answer"
        }

    @property
    def term(self) -> str | None:
        return next(iter(terms_of([cell.released for cell in self.cells])), None)

    def for_term(self, term: str) -> "Master":
        """The same notebook with another term's data."""

        def retermed(cell: MasterCell) -> MasterCell:
            source = code.TERM.sub(rf'\1"{term}"', cell.released.source)
            return replace(cell, released=replace(cell.released, source=source))

        return replace(self, cells=tuple(map(retermed, self.cells)))

    def prompt(self, name: str) -> str:
        """The Markdown that asks the question which the graded cell `name` marks."""
        end = next((index for index, cell in enumerate(self.cells) if cell.name == name), -1)
        asked: list[str] = []
        for cell in reversed(self.cells[: end + 1]):
            if cell.role == "prose":
                asked.insert(0, cell.released.source)
            if asked and (cell.role in ("answer", "test") or asked[0].startswith("#")):
                break
        return "\n\n".join(asked)

    def title(self, name: str) -> str:
        """The question's heading, without its points, or failing that the cell's name."""
        headings = re.findall(r"(?m)^#+ +(.+?)(?: *\([\d.]+ points?.*\))? *$", self.prompt(name))
        return str(headings[-1]) if headings else name

    def solved(self) -> list[Cell]:
        """The released notebook with the solutions typed in."""
        return [
            replace(cell.released, source=cell.full) if cell.role == "answer" else cell.released
            for cell in self.cells
        ]


def terms_of(cells: list[Cell]) -> list[str]:
    """The terms that these cells draw their data for."""
    return [term for cell in cells if cell.is_code for _, term in code.TERM.findall(cell.source)]


def _role(cell: Json) -> Role:
    if part(cell, "metadata", "nbgrader", "solution"):
        return "answer"
    if cell.get("cell_type") != "code":
        return "prose"
    if part(cell, "metadata", "nbgrader", "grade"):
        return "test"
    return "locked" if part(cell, "metadata", "nbgrader", "locked") else "free"


def _placeholders(source: str) -> list[str]:
    return re.findall(r"(?m)^(\w+) = \.\.\.$", source)
