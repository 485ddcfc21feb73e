"""The `course` command. Each command imports what it needs, so that `--help` is instant."""

import atexit
import gc
import io
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from coursetools.errors import CourseError
from coursetools.limits import YOUNG_OBJECTS

if TYPE_CHECKING:
    from coursetools.folder import CourseFolder

app = typer.Typer(
    help="A course on correlation and regression. Students need only start and check.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
UNIT_HELP = "A folder in source/, or just its number."
UnitName = Annotated[str, Argument(help=UNIT_HELP)]


@app.command()
def start(
    directory: Annotated[Path, Argument(file_okay=False, help="Your own folder.")] = Path("work"),
    browser: Annotated[bool, Option(help="Open a browser, or only print the address.")] = True,
) -> None:
    """Copy the notebooks to your own folder, never over your changes, and open JupyterLab."""
    from coursetools.commands.start import start

    raise typer.Exit(start(directory, browser))


@app.command()
def check(notebook: Annotated[Path, Argument(exists=True, dir_okay=False)]) -> None:
    """Run a notebook as the grader will, and list what is unanswered or broken."""
    from coursetools.commands.check import check

    raise typer.Exit(0 if check(notebook) else 1)


@app.command()
def release(units: Annotated[list[str] | None, Argument(help=UNIT_HELP)] = None) -> None:
    """Check the source, then make the students' version and zip of some units or of all."""
    course = _open(warm_for=units or ["??"])
    from coursetools.commands.release import hand_out

    hand_out(course, [course.find_unit(unit) for unit in units or course.units()])


@app.command()
def roster(file: Annotated[Path, Argument(exists=True, dir_okay=False)]) -> None:
    """Import students from a class list, or from your LMS's gradebook file."""
    course = _open()
    from coursetools.commands.roster import roster

    roster(course, file)


@app.command()
def grade(
    unit: UnitName,
    download: Annotated[
        Path | None,
        Option("--from", exists=True, help="First import an LMS's zip, a folder or a notebook."),
    ] = None,
    worksheet: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="Moodle's grading worksheet for this zip."),
    ] = None,
    match: Annotated[
        list[str] | None,
        Option(metavar="SENDER=STUDENT", help="Say whose an unmatched submission is."),
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, help="How many at once. Default: one a core.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Regrade unchanged work too.")] = False,
    scheduler: Annotated[str | None, Option(help="A Dask scheduler's address.")] = None,
) -> None:
    """Grade a unit's submissions, and write the gradebook and the feedback pages."""
    if (worksheet or match) and not download:
        raise CourseError("--worksheet and --match go with --from.")
    if not all("=" in pair for pair in match or []):
        raise CourseError("Write --match as SENDER=STUDENT.")
    course = _open(warm_for=[] if scheduler else [unit])
    from coursetools.commands.grade import grade
    from coursetools.commands.intake import summarise
    from coursetools.term.intake import take_in

    unit, matches = course.find_unit(unit), dict(pair.rsplit("=", 1) for pair in match or [])
    intake = take_in(course, unit, download, worksheet, matches) if download else None
    try:
        if not intake or course.submitters(unit):
            grade(course, unit, jobs, force, scheduler)
    finally:
        if intake:
            summarise(course, unit, intake)
    if intake and not intake.changes:
        raise typer.Exit(1)


@app.command()
def export(
    units: Annotated[list[str] | None, Argument(help="Default: all that are graded.")] = None,
    to: Annotated[Path | None, Option(dir_okay=False, help="The file to write.")] = None,
    into: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="Fill in a copy of this LMS gradebook file."),
    ] = None,
    column: Annotated[str, Option(help="The title of the column to fill.")] = "",
    scale: Annotated[bool, Option("--scale", help="Convert to the column's maximum.")] = False,
) -> None:
    """Write the grades for a spreadsheet or your LMS, and zip the feedback pages."""
    course = _open()
    from coursetools.commands.export import export

    export(course, [course.find_unit(unit) for unit in units or []], to, into, column, scale)


@app.command()
def report(unit: UnitName) -> None:
    """Write one page on how the class did, and what to reteach."""
    course = _open()
    from coursetools.commands.report import report

    report(course, course.find_unit(unit))


@app.command()
def demo(
    unit: UnitName = "05",
    students: Annotated[int, Option(min=6, help="The size of the simulated class.")] = 24,
    folder: Annotated[
        Path | None, Option(file_okay=False, help="A new folder. Default: a temporary one.")
    ] = None,
) -> None:
    """In a scratch folder, release a unit, then grade and report on a simulated class."""
    course = _open(warm_for=[unit])
    from coursetools.commands.demo import demo

    demo(course, course.find_unit(unit), students, folder)


def _open(warm_for: list[str] | None = None) -> "CourseFolder":
    """Open the course here. Meanwhile the fork server imports the units' libraries."""
    if warm_for:
        from coursetools.running import launcher
        from coursetools.unit import modules_of

        with suppress(CourseError, OSError, ValueError):  # whatever it is, it is reported later
            patterns = [f"source/{Path(unit).name.zfill(2)}*/*.ipynb" for unit in warm_for]
            launcher.warm(modules_of(*(path for each in patterns for path in Path().glob(each))))
    from coursetools.folder import CourseFolder

    return CourseFolder.open(Path.cwd())


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # a last collection on the way out would serve no one
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every terminal can show every name
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except (CourseError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
