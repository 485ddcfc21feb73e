"""The `course` command. Each command imports what it needs, so that `--help` is instant."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from coursetools.errors import CourseError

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
    """Check the source, then make the students' version of some units or of all."""
    course = _open(warm_for=units or ["??"])
    from coursetools.commands.release import release_units

    release_units(course, [course.find_unit(unit) for unit in units or course.units()])


@app.command()
def grade(
    unit: UnitName,
    jobs: Annotated[
        int | None, Option(min=1, help="How many at once. Default: one a core.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Regrade unchanged work too.")] = False,
    scheduler: Annotated[str | None, Option(help="A Dask scheduler's address.")] = None,
) -> None:
    """Grade a unit's submissions, and write the gradebook and the feedback pages."""
    course = _open(warm_for=[] if scheduler else [unit])
    from coursetools.commands.grade import grade

    grade(course, course.find_unit(unit), jobs, force, scheduler)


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
    try:
        app()
    except (CourseError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
