"""Run a student's notebook, without the keys, and collect the answers that it records."""

import ast
from dataclasses import dataclass, replace
from typing import Any

from coursetools.notebooks import code
from coursetools.notebooks.master import Master, MasterCell
from coursetools.notebooks.reading import part
from coursetools.notebooks.rebuild import Piece, Rebuilt, running_order
from coursetools.running.session import Outcome, Session, Setting

Records = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Run:
    """An outcome for each piece of the rebuilt notebook, and the answers that were recorded."""

    outcomes: list[Outcome]
    records: Records


def run_student(rebuilt: Rebuilt, setting: Setting) -> Run:
    """Run everything but the keys. A check whose answer came later looks again at the end."""
    master, pieces = rebuilt.master, rebuilt.pieces
    outcomes, records = [Outcome()] * len(pieces), Records()
    with Session(replace(setting, keyed=master.keyed)) as session:

        def unanswered(name: str) -> bool:
            return part(records, name, "value") is None

        def run(piece: Piece) -> Outcome:
            outcome = _run_piece(session, master, piece)
            for name in filter(unanswered, _may_record(piece.of)):
                records.update(_record(outcome, name))
            return outcome

        last_set: dict[str, int] = {}
        for turn, index in enumerate(order := running_order(pieces)):
            outcomes[index] = run(pieces[index])
            last_set |= dict.fromkeys(code.binds(pieces[index].code), turn)
        for turn, piece in enumerate(pieces[index] for index in order):
            late = [name for name in _may_record(piece.of) if last_set.get(name, 0) > turn]
            if piece.of and piece.of.keyed and any(map(unanswered, late)):
                run(piece)
    return Run(outcomes, records)


def _run_piece(session: Session, master: Master, piece: Piece) -> Outcome:
    cell, source = piece.of, piece.code
    if not source:
        return Outcome()
    if cell is None or cell.role == "answer" or piece.by_student:
        return session.run("student", source)
    kind = "locked" if cell.role != "test" else "visible" if cell.keyed else "ordinary"
    reads = _with_their_helpers(master, code.words(source)) - code.answers_read(source)
    if cell.ordinary or not master.keyed:
        reads -= master.solution_names
    return session.run(kind, source, reads=sorted(reads), sets=code.binds(source))


def _with_their_helpers(master: Master, names: set[str]) -> set[str]:
    """These names, and those that the instructor's functions among them use in turn."""
    for cell in reversed(
        [cell for cell in master.cells if cell.role in ("locked", "free", "test")]
    ):
        for statement in reversed(code.statements(cell.full)):
            if isinstance(statement, ast.FunctionDef | ast.ClassDef) and statement.name in names:
                names = names | code.needs(ast.unparse(statement))
    return names


def _may_record(cell: MasterCell | None) -> list[str]:
    """Only the instructor's own cell can record an answer or the ID."""
    if cell is None or cell.role == "answer":
        return []
    return ["student_id"] if code.TERM.search(cell.released.source) else cell.checked


def _record(outcome: Outcome, name: str) -> Records:
    record = part(outcome.reply, "records", name)
    if not isinstance(record, dict):
        return {}
    return {name: {"value": record.get("value"), "problem": str(record.get("problem"))[:400]}}
