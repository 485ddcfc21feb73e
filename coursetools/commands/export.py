"""`course export`: the grades, as a CSV or in the LMS's own file, and the feedback to hand back."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from coursetools.commands import say
from coursetools.commands.intake import listed
from coursetools.errors import CourseError
from coursetools.folder import CONFIG_FILE, CourseFolder, write_whole
from coursetools.grading.gradebook import Book
from coursetools.term.deadlines import Deadlines
from coursetools.term.filling import fill
from coursetools.term.grades import Graded, graded_units, write_feedback, write_grades
from coursetools.term.roster import Roster
from coursetools.term.sheets import Sheet
from coursetools.term.systems import MOODLE


def export(
    course: CourseFolder,
    names: Sequence[str] = (),
    to: Path | None = None,
    into: Path | None = None,
    column: str = "",
    scale: bool = False,
) -> Path:
    if to and to.suffix.lower() not in (".csv", into.suffix.lower() if into else ".csv"):
        raise CourseError(f"The grades are written as CSV, so --to needs a .csv name, not {to}.")
    to = to or course.root / (f"grades-{into.name}" if into else "grades.csv")
    if into and to.exists() and to.samefile(into):
        raise CourseError(f"--to must not be {into} itself, which is kept as it was downloaded.")
    if (column or scale) and not into:
        raise CourseError("--column and --scale go with --into.")
    with course.sole_writer(say), Book(course) as book:
        units = graded_units(book, names)
        if into:
            units = _fill(book, units, Sheet(into), to, column, scale)
        else:
            write_grades(book, units, to)
        for graded in units:
            _summarise(course, graded)
            say(f"  Feedback to hand back: {write_feedback(course, graded)}")
    say(f"{'Upload' if into else 'The grades are in'} {to}")
    return to


def _fill(
    book: Book, units: list[Graded], sheet: Sheet, to: Path, column: str, scale: bool
) -> list[Graded]:
    """Returns the units that have a column in the file."""
    results = {each.unit: each for each in fill(sheet, Roster(book), units, column, scale)}
    write_whole(to, sheet.as_bytes())
    for filled in results.values():
        say(f"Put {filled.count} scores for {filled.unit} under '{filled.heading}'.")
        if filled.changed:
            say(f"  Changed from the score in the file: {listed(filled.changed)}", "yellow")
        for reason, people in filled.skipped.items():
            say(f"  Not filled in, {reason}: {listed(people)}", "yellow")
    absent = [each.unit.name for each in units if each.unit.name not in results]
    if absent and sheet.system is not MOODLE:  # whose worksheet is for one unit
        say(f"No one column is clearly for {listed(absent)}. Use --column.", "yellow")
    return [each for each in units if each.unit.name in results]


def _summarise(course: CourseFolder, graded: Graded) -> None:
    counts = Counter(each.progress for each in graded.standings)
    say(f"{graded.unit.name}: {', '.join(f'{n} {state}' for state, n in counts.most_common())}.")
    extended = Deadlines(course, graded.unit.name, None).extensions
    if unknown := sorted(set(extended) - {each.student.casefold() for each in graded.standings}):
        say(f"  {CONFIG_FILE} gives an extension to no known student: {listed(unknown)}", "yellow")
