"""Put a student's answers and extra cells into the master's locked and test cells."""

from collections import defaultdict
from dataclasses import dataclass, replace

from coursetools.notebooks import code
from coursetools.notebooks.master import Master, MasterCell, term_of
from coursetools.notebooks.matching import Matching
from coursetools.notebooks.reading import Cell


@dataclass(frozen=True)
class Piece:
    """A cell of the rebuilt notebook. `of` is the master cell it stands for; an extra has none."""

    cell: Cell
    of: MasterCell | None = None

    @property
    def by_student(self) -> bool:
        return self.of is None or self.cell.source != self.of.released.source


@dataclass(frozen=True)
class Rebuilt:
    """`flags` say what was guessed. `stray_writing` might be a written answer out of its place."""

    master: Master
    pieces: list[Piece]
    flags: list[str]
    stray_writing: bool


def rebuild(master: Master, cells: list[Cell]) -> Rebuilt:
    """The notebook that is run: the master's cells in order, with the student's work among them."""
    flags = []
    if (term := term_of(cells)) not in (None, master.term) and master.term is not None:
        flags.append(
            f"Made from the release for the term '{term}', and graded on that term's data."
        )
        master = master.for_term(term or "")
    matching = Matching(master, cells)
    edited = _take_edited_free_cells(matching)
    extras = _place_extras(matching)
    pieces: list[Piece] = []
    for index, cell in enumerate(master.cells):
        pieces += map(Piece, extras[index])
        if index in matching.answers:
            pieces += _answer(cell, [matching.cells[place] for place in matching.answers[index]])
        else:
            pieces.append(Piece(edited.get(index, cell.released), cell))
    pieces += map(Piece, extras[len(master.cells)])
    writing = any(not cell.is_code for cell in matching.extras.values()) or any(
        not master.cells[index].released.is_code and len(matching.answers[index]) > 1
        for index in matching.guessed
    )
    return Rebuilt(master, pieces, flags + _guesses(matching), writing)


def _answer(original: MasterCell, parts: list[Cell]) -> list[Piece]:
    """Writing is joined into one cell. Code stays in its cells, so one error stops only one."""
    if not parts:
        return [Piece(original.released, original)]
    if not original.released.is_code:
        text = "\n\n".join(part.source for part in parts)
        return [Piece(replace(original.released, source=text), original)]
    first, *rest = (replace(original.released, source=part.source) for part in parts)
    return [Piece(first, original), *map(Piece, rest)]


def _take_edited_free_cells(matching: Matching) -> dict[int, Cell]:
    """A code cell that is neither locked nor an answer is the student's to change."""
    edited: dict[int, Cell] = {}
    for place in list(matching.extras):
        index = matching.origin[place]
        if (
            index is not None
            and matching.master.cells[index].role == "free"
            and index not in edited
        ):
            edited[index] = matching.extras.pop(place)
    return edited


def _place_extras(matching: Matching) -> dict[int, list[Cell]]:
    """The extra cells, under the index of the master cell that each goes just before.

    They keep their place among the answers. Within that gap they go as late as they can, after
    any set-up cell, but ahead of a test which reads what they touch and which they were not below.
    """
    answer_at = {place: index for index, places in matching.answers.items() for place in places}
    answer_at |= {
        place: index
        for place, index in enumerate(matching.origin)
        if index in matching.answers and index is not None
        if place not in answer_at and place not in matching.extras
    }
    placed: dict[int, list[Cell]] = defaultdict(list)
    previous = -1
    gap: list[int] = []
    for place in range(len(matching.cells) + 1):
        if place in answer_at or place == len(matching.cells):
            for index, cell in _place_in_gap(matching, previous, gap):
                placed[index].append(cell)
            previous, gap = answer_at.get(place, -1), []
        else:
            gap.append(place)
    return placed


def _place_in_gap(matching: Matching, previous: int, gap: list[int]) -> list[tuple[int, Cell]]:
    master = matching.master
    latest = next((index for index in matching.answers if index > previous), len(master.cells))
    tests = [index for index in range(previous + 1, latest) if master.cells[index].role == "test"]
    seen_at = {matching.origin[place]: place for place in reversed(gap)}
    placed = []
    for place in reversed([place for place in gap if place in matching.extras]):
        cell = matching.extras[place]
        feeds = [
            index
            for index in tests
            if seen_at.get(index, place) >= place and _touches(cell, master.cells[index])
        ]
        latest = min([latest, *feeds])
        placed.append((latest, cell))
    return placed[::-1]


def _touches(cell: Cell, test: MasterCell) -> bool:
    return not test.keyed or not code.words(cell.source).isdisjoint(test.checked)


def _guesses(matching: Matching) -> list[str]:
    def named(indexes: list[int]) -> str:
        return ", ".join(matching.master.cells[index].name for index in sorted(indexes))

    notes = {
        "Answers were guessed from unmarked cells, by the names they define or their place": (
            matching.guessed
        ),
        "No answer cell was found for": matching.lost,
    }
    return [f"{note}: {named(indexes)}." for note, indexes in notes.items() if indexes]
