"""Work out which of a student's cells is which of the master's.

A cell is known by its text, by nbgrader's name for it or by its ID. An answer that has lost all
three is guessed: code by the names that it defines, writing by what it follows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from coursetools.notebooks import code
from coursetools.notebooks.master import Master
from coursetools.notebooks.reading import Cell

SHORTEST_ID = 6  # some tools renumber cells 0, 1, 2, and those IDs mean nothing


class Matching:
    """Cells are referred to by position: `place` in the student's, `index` in the master."""

    def __init__(self, master: Master, cells: list[Cell]) -> None:
        self.master, self.cells = master, list(_worth_reading(cells))
        self.emptied = {cell.name for cell in cells if not cell.source.strip()}
        self.origin = _origins(master, self.cells)
        self.answers: dict[int, list[int]] = {index: [] for index in master.targets}
        self.guessed: list[int] = []
        self.extras = self._own_work()
        for index in self.answers:
            self._claim_known(index)
        for index in self.answers:
            self._claim_by_name(index)
        for index in self.answers:
            self._claim_by_position(index)

    @property
    def resemblance(self) -> float:
        """From 0 to 1: the share of the master's wording, or of its answers, that is here."""
        return max(self._shares)

    @property
    def likeness(self) -> float:
        """From 0 to 1, by every sign together. It separates masters that share names."""
        return fmean(self._shares)

    @cached_property
    def _shares(self) -> tuple[float, float, float]:
        texts = {_squeezed(cell.source) for cell in self.cells}
        fixed = [cell.released.source for cell in self.master.cells if cell.role != "answer"]
        ids = {cell.id for cell in self.cells if len(cell.id) >= SHORTEST_ID}
        defined = {name for cell in self.cells if cell.is_code for name in code.binds(cell.source)}
        asked = [names for names in self.master.targets.values() if names - {"student_id"}]
        return (
            _share([_squeezed(text) in texts for text in fixed]),
            _share([cell.released.id in ids for cell in self.master.cells]),
            _share([not defined.isdisjoint(names) for names in asked]),
        )

    @property
    def lost(self) -> list[int]:
        """The answer cells of which there is no trace, not even a blank one."""
        texts = {_squeezed(cell.source) for cell in self.cells}
        return [
            index
            for index, places in self.answers.items()
            if not places and _squeezed(self.master.cells[index].released.source) not in texts
            if index not in self.elsewhere and self.master.cells[index].name not in self.emptied
        ]

    @cached_property
    def elsewhere(self) -> list[int]:
        """The blank answers that the student gave in the course of some other cell."""
        work = [*self.extras, *(place for places in self.answers.values() for place in places)]
        defined = {name for place in work for name in self._binds(place)}
        asked = Counter(name for names in self.master.targets.values() for name in names)
        return [
            index
            for index, names in self.master.targets.items()
            if not self.answers[index] and any(asked[name] == 1 for name in names & defined)
        ]

    def _own_work(self) -> dict[int, Cell]:
        """Whatever the student wrote: new cells, answers, and additions to the master's cells."""
        work = {}
        untouched = {_squeezed(cell.released.source) for cell in self.master.cells}
        for place, (cell, index) in enumerate(zip(self.cells, self.origin, strict=True)):
            if _squeezed(cell.source) in untouched:
                continue
            if index is not None and self.master.cells[index].role not in ("answer", "free"):
                cell = _added_to(self.master.cells[index].released, cell)
            if cell.source.strip():
                work[place] = cell
        return work

    def _claim_known(self, index: int) -> None:
        """Of a split or copied answer, all writing is the answer; of code, the likeliest cell."""
        original = self.master.cells[index].released
        places = [place for place in self.extras if self.origin[place] == index]

        def likelihood(place: int) -> tuple[bool, ...]:
            cell = self.cells[place]
            defines = not self.master.targets[index].isdisjoint(code.binds(cell.source))
            return defines, cell.is_code, cell.id == original.id

        self._claim(index, [max(places, key=likelihood)] if original.is_code and places else places)

    def _claim_by_name(self, index: int) -> None:
        """While the blank cell is there, one that may serve other answers stays where it is."""
        after = max(
            (place for i in self.answers if i < index for place in self.answers[i]), default=-1
        )
        for name in sorted(self.master.targets[index]):
            if any(name in code.binds(self.cells[place].source) for place in self.answers[index]):
                continue
            defining = [p for p in self.extras if name in self._binds(p) and not self.is_free(p)]
            below = [place for place in defining if place > after]
            if index in self.origin:
                self._guess(index, [p for p in below if not self._answers_another(p, index)][:1])
            else:
                self._guess(index, below[:1] or defining[-1:])

    def _answers_another(self, place: int, index: int) -> bool:
        """Does this cell sit under another question, and define a name that it asks for?"""
        above = self._follows(place) or 0
        nearby = {above, above + 1} - {index}
        return any(self.master.targets.get(i, set()) & {*self._binds(place)} for i in nearby)

    def _claim_by_position(self, index: int) -> None:
        """An answer with no names to go by is whatever follows its question or its blank cell."""
        if self.answers[index] or self.master.targets[index]:
            return
        wants_code = self.master.cells[index].released.is_code
        places = [
            place
            for place, cell in self.extras.items()
            if self._follows(place) in (index - 1, index)
            and wants_code == (cell.is_code and bool(code.statements(cell.source)))
        ]
        self._guess(index, places)

    def _follows(self, place: int) -> int | None:
        """The index of the nearest recognised cell at or above `place`."""
        return next(
            (self.origin[p] for p in range(place, -1, -1) if self.origin[p] is not None), None
        )

    def _binds(self, place: int) -> list[str]:
        cell = self.extras.get(place, self.cells[place])
        return code.binds(cell.source) if cell.is_code else []

    def is_free(self, place: int) -> bool:
        index = self.origin[place]
        return index is not None and self.master.cells[index].role == "free"

    def _guess(self, index: int, places: list[int]) -> None:
        if places and index not in self.guessed:
            self.guessed.append(index)
        self._claim(index, places)

    def _claim(self, index: int, places: list[int]) -> None:
        for place in places:
            self.cells[place] = self.extras.pop(place)
            self.answers[index].append(place)
        self.answers[index].sort()


def _worth_reading(cells: list[Cell]) -> Iterator[Cell]:
    """Not empty cells, nor a named cell pasted straight after itself, which might not run twice."""
    for previous, cell in pairwise([Cell(False, ""), *cells]):
        repeated = cell.name and (cell.name, cell.source) == (previous.name, previous.source)
        if cell.source.strip() and not repeated:
            yield cell


def _origins(master: Master, cells: list[Cell]) -> list[int | None]:
    """For each cell, the index of the master cell that it began as."""
    by_text = defaultdict(list)
    for index, cell in enumerate(master.cells):
        by_text[_squeezed(cell.released.source)].append(index)
    by_name = {cell.name: index for index, cell in enumerate(master.cells) if cell.name}
    ids = {cell.released.id: index for index, cell in enumerate(master.cells)}
    by_id = {cell_id: index for cell_id, index in ids.items() if len(cell_id) >= SHORTEST_ID}
    origins: list[int | None] = []
    latest = -1
    for each in cells:
        origin = by_name.get(each.name, by_id.get(each.id))
        if (alike := by_text.get(_squeezed(each.source))) and origin not in alike:
            origin = next((index for index in alike if index > latest), alike[-1])
        origins.append(origin)
        latest = latest if origin is None else origin
    return origins


def _added_to(original: Cell, edited: Cell) -> Cell:
    if original.is_code:
        return replace(edited, is_code=True, source=code.additions(edited.source, original.source))
    known = set(map(_squeezed, original.source.splitlines()))
    lines = [line for line in edited.source.splitlines() if _squeezed(line) not in known]
    return replace(edited, source="\n".join(lines))


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _share(found: list[bool]) -> float:
    return sum(found) / max(1, len(found))
