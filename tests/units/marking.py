"""Grade an assignment with some of its answers replaced, to see what a mistake is told."""

from coursetools.grading.submission import grade
from coursetools.simulation import as_file, solved
from tests.support import real_unit


def marked(name, student_id="ana01", **answers):
    """Verdicts by name. Each keyword is an answer cell's ID, and code to run after its solution."""
    unit = real_unit(name)
    notebook = solved(unit.graded[0], student_id, **answers)
    result = grade(unit, {"assignment.ipynb": as_file(notebook)})
    assert not result.cause and not result.flags
    return {part.name: part for mark in result.marks for part in mark.parts}
