"""Read the cells of a notebook, whatever an editor has done to the rest of it."""

import json
from dataclasses import dataclass
from typing import Any

from coursetools.errors import NotGradable
from coursetools.limits import MOST_CELLS

Json = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """A cell's text, and the marks by which it might be known: nbgrader's name and its own ID."""

    is_code: bool
    source: str
    name: str = ""
    id: str = ""


def parse(content: bytes, file_name: str) -> Json:
    """The notebook's JSON. A file that is not one is refused with the likely cause."""
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        raise NotGradable(f"{file_name} is {_what_it_is(content)}.") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise NotGradable(f"{file_name} is JSON, but not a Jupyter notebook of version 4.")
    if len(cells) > MOST_CELLS:
        raise NotGradable(f"{file_name} has {len(cells):,} cells. The limit is {MOST_CELLS:,}.")
    return dict(notebook)


def cells_of(notebook: Json) -> list[Cell]:
    """The cells, without outputs, tags or anything else that could steer their running."""
    return [
        Cell(
            is_code=cell.get("cell_type") == "code",
            source=text_of(cell) if cell.get("cell_type") == "code" else _with_pictures(cell),
            name=str(part(cell, "metadata", "nbgrader", "grade_id") or ""),
            id=str(cell.get("id") or part(cell, "metadata", "id") or ""),
        )
        for cell in notebook["cells"]
    ]


def text_of(cell: Json) -> str:
    """A cell's source as one string that can be written as UTF-8."""
    return _joined(cell.get("source")).replace("\r\n", "\n").encode(errors="replace").decode()


def part(value: Any, *path: str) -> Any:
    """A nested entry, or None where the nesting is not as expected."""
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _with_pictures(cell: Json) -> str:
    """Markdown with its pasted pictures written into the text."""
    text, attachments = text_of(cell), part(cell, "attachments")
    for name in attachments if isinstance(attachments, dict) else ():
        for kind in ("image/png", "image/jpeg"):
            if picture := "".join(_joined(part(attachments, name, kind)).split()):
                text = text.replace(f"(attachment:{name})", f"(data:{kind};base64,{picture})", 1)
    return text


def _joined(lines: Any) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")


def _what_it_is(content: bytes) -> str:
    start = content[:1024].removeprefix(b"\xef\xbb\xbf").lstrip()
    kinds = {
        b"%PDF": "a PDF, not a notebook",
        b"PK": "a zip or Word file, not a notebook",
        b"<": "a web page, not a notebook",
        b"{": "cut short or damaged",
    }
    known = (kind for opening, kind in kinds.items() if start.startswith(opening))
    return next(known, "not a notebook" if start else "empty")
