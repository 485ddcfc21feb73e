"""The two runs of a submission: the student's cells, then the keys in another process."""

import ast
from dataclasses import dataclass
from typing import Any

from coursetools.notebooks import code
from coursetools.notebooks.master import Master, MasterCell
from coursetools.notebooks.reading import part
from coursetools.notebooks.rebuild import Piece, Rebuilt
from coursetools.running.session import Outcome, Session, Setting

Records = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Run:
    """An outcome for each piece of the rebuilt notebook, and the answers that were recorded."""

    outcomes: list[Outcome]
    records: Records


def run_student(rebuilt: Rebuilt, setting: Setting) -> Run:
    """Run everything but the keys. A check that found no answer looks again at the end."""
    master = rebuilt.master
    theirs = {
        name for cell in master.cells if cell.role == "answer" for name in code.binds(cell.full)
    }
    records: Records = {}
    with Session(setting) as session:

        def run(piece: Piece) -> Outcome:
            outcome = _run_piece(session, piece, theirs)
            for name in _may_record(piece.of):
                if part(records, name, "value") is None:
                    records.update(_record(outcome, name))
            return outcome

        outcomes = [run(piece) for piece in rebuilt.pieces]
        if any(piece.of is None and piece.cell.is_code for piece in rebuilt.pieces):
            for piece, outcome in zip(rebuilt.pieces, outcomes, strict=True):
                names = piece.of.checked if piece.of and not outcome.stopped else []
                if any(part(records, name, "value") is None for name in names):
                    run(piece)
    return Run(outcomes, records)


def run_keys(master: Master, records: Records, setting: Setting) -> dict[str, Outcome]:
    """The outcome of each keyed test's hidden part. No code of the student's comes in here."""
    outcomes = {}
    with Session(setting) as session:
        if any(cell.keyed for cell in master.cells):
            session.run("answers", records=records)
            for cell in master.cells:
                if cell.role in ("locked", "free"):
                    session.run("student", cell.released.source)
                elif cell.keyed:
                    outcomes[cell.name] = session.run("hidden", _probes(cell) + cell.hidden)
    return outcomes


def _run_piece(session: Session, piece: Piece, theirs: set[str]) -> Outcome:
    cell, source = piece.of, piece.cell.source
    if not piece.cell.is_code:
        return Outcome()
    if cell is None or cell.role == "answer" or piece.by_student:
        return session.run("student", source)
    if cell.role != "test":
        return session.run("locked", source, names=code.binds(source))
    source = source if cell.keyed else cell.full
    tools = sorted(code.words(source) - theirs - set(code.binds(source)))
    return session.run("visible" if cell.keyed else "ordinary", source, names=tools)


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


def _probes(cell: MasterCell) -> str:
    """The visible part's imports and assignments, so that probes never come from the student."""
    kinds = ast.Assign | ast.Import | ast.ImportFrom | ast.FunctionDef
    shared = [each for each in code.statements(cell.released.source) if isinstance(each, kinds)]
    return "".join(f"{ast.unparse(statement)}\n" for statement in shared)
