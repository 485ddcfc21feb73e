"""The authoring page's example, typed in as it says, goes from nothing to graded."""

import csv
import re
import shlex

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.support import ROOT, make_course, run


def test_the_pages_new_question_is_released_and_graded(tmp_path):
    page = (ROOT / "docs/authoring.md").read_text("utf-8")
    question, answer, test, commands = re.findall(r"(?s)```\w+\n(.*?)```", page)[:4]
    path = make_course(tmp_path, "01-correlation").path("source", "01-correlation/assignment.ipynb")
    notebook = nbformat.read(path, 4)
    after = next(i for i, cell in enumerate(notebook.cells) if "cafes = " in cell.source) + 1
    roles = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    graded = {"grade_id": "r_wait_test", "grade": True, "locked": True, "points": 2}
    notebook.cells[after:after] = [
        new_markdown_cell(question),
        new_code_cell(
            answer, metadata={"nbgrader": roles | {"grade_id": "r_wait", "solution": True}}
        ),
        new_code_cell(test, metadata={"nbgrader": roles | graded}),
    ]
    nbformat.write(notebook, path)
    for command in [*commands.splitlines(), "course export --to grades.csv"]:
        run(tmp_path, *shlex.split(command))
    assert "r_wait = ..." in (tmp_path / "release/01-correlation/assignment.ipynb").read_text(
        "utf-8"
    )
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert [float(points) for column, points in row.items() if "r_wait" in column] == [2]
