"""Grades as a CSV file, and feedback as a zip. A score that is not known is blank, never 0."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from nbgrader import api

from coursetools.errors import CourseError
from coursetools.folder import CourseFolder, write_whole
from coursetools.grading.batch import awaiting_grading
from coursetools.grading.feedback import Feedback
from coursetools.grading.gradebook import Book
from coursetools.grading.standings import AWAITING, Key, Standing, standings
from coursetools.releasing.loading import load_unit
from coursetools.term.archives import write_zip
from coursetools.term.attempts import receipts
from coursetools.term.deadlines import Deadlines
from coursetools.term.people import Person
from coursetools.term.roster import Roster
from coursetools.unit import Unit

Cell = str | float | datetime | None


@dataclass(frozen=True)
class Graded:
    """A unit, and where everyone stands in it."""

    unit: Unit
    standings: list[Standing]
    due: datetime | None = None


def graded_units(book: Book, names: Sequence[str] = ()) -> list[Graded]:
    """These units, or every unit for which any work has been graded."""
    query = book.db.query(api.Assignment).filter(api.Assignment.submissions.any())
    known = {assignment.name: assignment for assignment in query}
    names = list(dict.fromkeys(names)) or sorted(known)
    if not names or set(names) - set(known):
        which = f" for {min(set(names) - set(known))}" if names else ""
        raise CourseError(f"No work has been graded{which} yet. Run `course grade` first.")
    return [_graded(book, name, known[name].duedate) for name in names]


def _graded(book: Book, name: str, formgrader_due: datetime | None) -> Graded:
    """Marks that were given to an earlier version of someone's work are left out."""
    waiting = set(awaiting_grading(book, name))
    for student in waiting:
        book.nbgrader.update_or_create_student(student)
    table = [
        Standing(each.student, each.name, each.points, submitted=True, cause=AWAITING, due=each.due)
        if each.student in waiting
        else each
        for each in standings(book, name)
    ]
    due = Deadlines(book.course, name, formgrader_due).due
    return Graded(load_unit(book.course, name), table, due)


def write_grades(book: Book, units: list[Graded], path: Path, students: Sequence[str] = ()) -> None:
    """A row for each student in each unit. The byte-order mark lets Excel read the accents."""
    people, rows = Roster(book).people, []
    for graded in units:
        questions = _question_columns(graded.unit)
        rows += [
            _row(graded, each, people[each.student])
            | {heading: each.scores.get(key) for key, heading in questions.items()}
            for each in graded.standings
            if not students or each.student in students
        ]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    writer = csv.writer(text := io.StringIO())
    writer.writerows([headings, *([as_text(row.get(each)) for each in headings] for row in rows)])
    write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))


def as_text(value: Cell) -> str:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe.

    >>> [as_text(each) for each in ("=1+1", "Family, Jr.", 2.50, 0, None)]
    ["'=1+1", 'Family, Jr.', '2.5', '0', '']
    """
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S} UTC"
    return "" if value is None else f"{round(value, 4):.10g}"


def write_feedback(course: CourseFolder, graded: Graded) -> Path:
    """Bring the pages up to date with manual marks, and zip them."""
    unit, feedback, files = graded.unit, Feedback(course, graded.unit), {}
    for each in graded.standings:
        if not each.submitted or each.cause == AWAITING:
            continue
        feedback.write(each)
        # Moodle and Brightspace hand a file back to whoever's folder it is in.
        history = receipts(course.path("submitted", each.student, unit.name))
        folder = next((receipt.folder for receipt in reversed(history) if receipt.folder), "")
        for master in unit.graded:
            page = course.path("feedback", each.student, unit.name, f"{master.name}.html")
            files[f"{folder}{each.student}-{master.name}-feedback.html"] = page.read_bytes()
    return write_zip(course.root / "reports" / f"{unit.name}-feedback.zip", files)


def _question_columns(unit: Unit) -> dict[Key, str]:
    keys = [(master.name, cell.name) for master in unit.graded for cell in master.graded]
    if len(unit.graded) == 1:
        return {(notebook, cell): f"points:{cell}" for notebook, cell in keys}
    return {(notebook, cell): f"points:{notebook}/{cell}" for notebook, cell in keys}


def _row(graded: Graded, standing: Standing, person: Person) -> dict[str, Cell]:
    """It has all the columns of nbgrader's own export, under the same headings."""
    known, final = standing.total is not None, standing.final is not None
    return {
        "assignment": graded.unit.name,
        "student_id": person.id,
        "last_name": person.last,
        "first_name": person.first,
        "email": person.email,
        "status": standing.progress,
        "score": standing.final,
        "max_score": standing.points,
        "raw_score": standing.earned if final else None,
        "late_submission_penalty": standing.penalty if known else None,
        "score_so_far": standing.total if len(standing.scores) > standing.unmarked else None,
        "answers_to_mark": standing.unmarked if known else None,
        "days_late": standing.days_late if standing.timestamp else None,
        "timestamp": standing.timestamp,
        "duedate": standing.due,
        "notes": " ".join(filter(None, [standing.cause, *standing.flags])),
    }
