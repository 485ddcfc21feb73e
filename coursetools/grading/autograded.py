"""The executed notebook that Formgrader shows, with nothing in it that a browser would run."""

import json
import re
from typing import Any

import nh3

from coursetools.grading.results import Mark
from coursetools.notebooks.master import Master, MasterCell
from coursetools.notebooks.reading import Json, part
from coursetools.notebooks.rebuild import Piece, Rebuilt
from coursetools.running.session import Outcome

# Where a tag, a link or a TeX command that reaches the page would begin.
LIVE = re.compile(
    r"<(?=[a-zA-Z/!?])|\](?=\((?!data:image/(png|jpeg);)|:)"
    r"|\\(?=href|require|unicode|style|class|cssId|def|let|newcommand|csname|mmlToken)"
)
BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")
METADATA = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}


def notebook(rebuilt: Rebuilt, outcomes: list[Outcome], marks: list[Mark]) -> bytes:
    by_name = {mark.name: mark for mark in marks}
    cells = [_markdown(inert(f"**Flag:** {flag}")) for flag in rebuilt.flags]
    for piece, outcome in zip(rebuilt.pieces, outcomes, strict=True):
        cells.append(_cell(piece, outcome, by_name.get(piece.of.name) if piece.of else None))
        if piece.of and piece.of.role == "answer" and not piece.cell.is_code:
            cells.append(_rubric(piece.of))
    return _file(cells)


def notice(master: Master, cause: str) -> bytes:
    """Stands in for a notebook that could not be graded, with its cells to mark by hand."""
    blank = [_cell(Piece(cell.released, cell), Outcome(), None) for cell in master.cells]
    note = f"**Not gradable.** {cause} The cells below are blank, so that you can mark by hand."
    return _file([_markdown(inert(note)), *blank])


def inert(markdown: str) -> str:
    """A space breaks each live construct, and changes nothing in a formula.

    >>> inert("<script>x</script> $a<b$ [link](javascript:x)")
    '< script>x< /script> $a< b$ [link] (javascript:x)'
    """
    return LIVE.sub(r"\g<0> ", markdown)


def _cell(piece: Piece, outcome: Outcome, mark: Mark | None) -> Json:
    source = piece.of.full if piece.of and piece.of.role in ("test", "prose") else piece.cell.source
    cell = _markdown(inert(source) if piece.by_student and not piece.cell.is_code else source)
    if piece.cell.is_code:
        outputs = [safe for output in outcome.list("outputs") if (safe := _output(output))]
        stoppage = [f"This cell {outcome.stopped}."] if outcome.stopped else []
        if notes := stoppage + _verdicts(mark):
            outputs.append(_stream("stdout", "\n".join(notes)))
        cell |= {"cell_type": "code", "execution_count": None, "outputs": outputs}
    if piece.of and "nbgrader" in piece.of.metadata:
        cell["metadata"] = {"nbgrader": piece.of.metadata["nbgrader"]}
    return cell


def _verdicts(mark: Mark | None) -> list[str]:
    if mark is None:
        return []
    return [*filter(None, [mark.fault, mark.remark])] + [
        f"{each.name} earns {each.credit:.0%}: {each.message} (Key: {each.right})"
        for each in mark.parts
    ]


def _rubric(cell: MasterCell) -> Json:
    text = re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*$", "", cell.full)
    return _markdown(f"**For the marker only.**\n{text}".replace("\n", "\n> ").join(["> ", ""]))


def _output(output: Any) -> Json | None:
    """Rebuild an output from its harmless parts, since it came from the student's process."""
    kind = part(output, "output_type")
    if kind == "stream":
        return _stream("stderr" if output.get("name") == "stderr" else "stdout", output.get("text"))
    if kind == "error" and isinstance(lines := output.get("traceback"), list) and lines:
        name, _, value = str(lines[-1]).partition(": ")
        return {
            "output_type": kind,
            "ename": name,
            "evalue": value,
            "traceback": [*map(str, lines)],
        }
    if kind != "display_data":
        return None
    text = part(output, "data", "text/markdown") or part(output, "data", "text/plain")
    data = {"text/plain": str(text or "")}
    for form in ("image/png", "image/jpeg"):
        if isinstance(picture := part(output, "data", form), str) and BASE64.fullmatch(picture):
            data[form] = picture
    if isinstance(html := part(output, "data", "text/html"), str):
        tidy = html.encode(errors="replace").decode()
        data["text/html"] = nh3.clean(tidy, tags=nh3.ALLOWED_TAGS - {"a", "img", "area"})
    return {"output_type": kind, "data": data, "metadata": {}}


def _stream(name: str, text: Any) -> Json:
    return {"output_type": "stream", "name": name, "text": str(text)}


def _markdown(text: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _file(cells: list[Json]) -> bytes:
    numbered = [cell | {"id": f"cell-{index}"} for index, cell in enumerate(cells)]
    whole = {"cells": numbered, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, ensure_ascii=False).encode(errors="replace")
