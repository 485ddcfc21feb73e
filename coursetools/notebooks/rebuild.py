"""Put a student's answers and extra cells into the master's locked and test cells."""

import builtins
import math
from collections import defaultdict
from dataclasses import dataclass, replace

from coursetools.notebooks import code
from coursetools.notebooks.master import Master, MasterCell, terms_of
from coursetools.notebooks.matching import Matching
from coursetools.notebooks.reading import Cell


@dataclass(frozen=True)
class Piece:
    """A cell of the rebuilt notebook. `of` is the master cell it stands for; an extra has none.

    `place` is its position in the student's notebook. A blank answer is `superseded`, and not run,
    if it would wipe out an answer that was given in another cell.
    """

    cell: Cell
    of: MasterCell | None = None
    place: float = math.nan
    superseded: bool = False

    @property
    def by_student(self) -> bool:
        return self.of is None or self.cell.source != self.of.released.source

    @property
    def name(self) -> str:
        if self.of is None:
            return "added by the student"
        return self.of.name or "unnamed"

    @property
    def code(self) -> str:
        """What runs in the student's process, which for an ordinary test is all of it."""
        if self.of and self.of.ordinary:
            return self.of.full
        return self.cell.source if self.cell.is_code and not self.superseded else ""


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
    if master.term is not None and (terms := terms_of(cells)) and master.term not in terms:
        flags.append(f"Made from the release for the term '{terms[0]}', and graded on its data.")
        master = master.for_term(terms[0])
    matching = Matching(master, cells)
    flags += _guesses(matching)
    edited = _take_edited_free_cells(matching)
    extras = _place_extras(matching)
    pieces: list[Piece] = []
    for index, cell in enumerate(master.cells):
        pieces += extras[index]
        if matching.answers.get(index):
            pieces += _answer(matching, index)
        else:
            gone = math.inf if cell.ordinary else math.nan  # a test may have been merged downwards
            place = matching.origin.index(index) if index in matching.origin else gone
            superseded = index in matching.elsewhere
            pieces.append(Piece(edited.get(index, cell.released), cell, place, superseded))
    pieces += extras[len(master.cells)]
    writing = any(not cell.is_code for cell in matching.extras.values()) or any(
        not master.cells[index].released.is_code and len(places) > 1
        for index, places in matching.answers.items()
    )
    return Rebuilt(master, pieces, flags, writing)


def running_order(pieces: list[Piece]) -> list[int]:
    """Top to bottom, except that a name is first defined by the cell that the student had above."""
    order: list[int] = []
    waiting, defined = dict(enumerate(pieces)), set(vars(builtins))
    definers = defaultdict(list)
    for index, piece in waiting.items():
        for name in () if piece.of and piece.of.role == "test" else code.binds(piece.code):
            definers[name].append(index)

    def schedule(index: int) -> None:
        piece = waiting.pop(index)
        for name in sorted(code.needs(piece.code)):
            above = [i for i in definers[name] if i in waiting and pieces[i].place < piece.place]
            if above and name not in defined:
                schedule(max(above, key=lambda each: pieces[each].place))
        order.append(index)
        defined.update(code.binds(piece.code))

    while waiting:
        schedule(next(iter(waiting)))
    return order


def _answer(matching: Matching, index: int) -> list[Piece]:
    """Writing is joined into one cell. Code stays in its cells, so one error stops only one."""
    original, places = matching.master.cells[index], matching.answers[index]
    texts = [matching.cells[place].source for place in places]
    if not original.released.is_code:
        texts = ["\n\n".join(texts)]
    return [
        Piece(replace(original.released, source=text), None if count else original, places[count])
        for count, text in enumerate(texts)
    ]


def _take_edited_free_cells(matching: Matching) -> dict[int, Cell]:
    """A code cell that is neither locked nor an answer is the student's to change."""
    edited: dict[int, Cell] = {}
    for place in filter(matching.is_free, list(matching.extras)):
        if (index := matching.origin[place]) is not None and index not in edited:
            edited[index] = matching.extras.pop(place)
    return edited


def _place_extras(matching: Matching) -> dict[int, list[Piece]]:
    """The extra cells, under the index of the master cell that each goes just before.

    They keep their place among the answers. Within that gap they go as late as they can, but stay
    ahead of a test or set-up cell that they were above, if that makes a difference.
    """
    answer_at = {
        place: index
        for place, index in enumerate(matching.origin)
        if index is not None and index in matching.answers and place not in matching.extras
    }
    answer_at |= {place: index for index, places in matching.answers.items() for place in places}
    placed: dict[int, list[Piece]] = defaultdict(list)
    start, end = -1, len(matching.master.cells)
    for stop in [*sorted(answer_at), len(matching.cells)]:
        previous, gap = answer_at.get(start, -1), range(start + 1, stop)
        latest = next((index for index in matching.answers if index > previous), end)
        if answer_at.get(stop) in matching.guessed:  # they lead up to a retyped answer
            latest = min(latest, answer_at[stop])
        for index, place in _place_in_gap(matching, gap, range(previous + 1, latest)):
            placed[index].append(Piece(matching.extras[place], place=place))
        start = stop
    return placed


def _place_in_gap(matching: Matching, gap: range, between: range) -> list[tuple[int, int]]:
    """An (index, place) for each extra in the student's `gap`, which the master has `between`."""
    seen_at = {index: p for p in reversed(gap) if (index := matching.origin[p]) is not None}

    def was_above(place: int, index: int) -> bool:
        """Where the master's cell is gone, the next one that is still there stands in for it."""
        return place <= next(
            (seen_at[i] for i in range(index, between.stop) if i in seen_at), place
        )

    placed, latest = [], between.stop
    for place in (place for place in reversed(gap) if place in matching.extras):
        cell, cells = matching.extras[place], matching.master.cells
        ahead_of = [i for i in between if _bears_on(cell, cells[i]) and was_above(place, i)]
        latest = min([latest, *ahead_of])
        placed.append((latest, place))
    return placed[::-1]


def _bears_on(extra: Cell, cell: MasterCell) -> bool:
    """Might the extra cell change what a test finds, or spoil what a set-up cell makes?"""
    words, source = code.words(extra.source), cell.released.source
    if cell.role == "test":
        return not cell.keyed or not words.isdisjoint(code.answers_read(source))
    if cell.role == "prose" or not extra.is_code:
        return False
    afresh = code.set_afresh(extra.source)
    made = set(code.binds(source))
    return words & made <= afresh and not afresh.isdisjoint(made | code.needs(source))


def _guesses(matching: Matching) -> list[str]:
    def named(indexes: list[int]) -> str:
        return ", ".join(matching.master.cells[index].name for index in sorted(indexes))

    notes = {
        "Answers were guessed from other cells, by the names they define or their place": (
            matching.guessed + matching.elsewhere
        ),
        "No answer cell was found for": matching.lost,
    }
    return [f"{note}: {named(indexes)}." for note, indexes in notes.items() if indexes]
