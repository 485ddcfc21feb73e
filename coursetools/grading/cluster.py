"""Send submissions to a Dask cluster. Each goes with its unit, so workers need no shared disk."""

from collections.abc import Iterator
from contextlib import contextmanager

from coursetools.errors import CourseError
from coursetools.grading import submission
from coursetools.grading.batch import Grader
from coursetools.grading.results import Result
from coursetools.releasing.loading import code_digest
from coursetools.running import sandbox, session
from coursetools.unit import Files, Unit

CONNECT_SECONDS = 20


@contextmanager
def cluster(address: str) -> Iterator[tuple[Grader, int]]:
    """A grader that works on the cluster, and how many submissions the cluster can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise CourseError(
            '--scheduler needs Dask. Install it with: pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise CourseError(f"No scheduler with a worker answers at {address}: {error}") from None

    def grade_there(unit: Unit, files: Files) -> Result:
        future = client.submit(_grade, Parcel(unit, files, code_digest()), pure=False)
        while not session.interrupted.is_set():
            try:
                result: Result = future.result(timeout=1)
                return result
            except TimeoutError:
                continue
            except OSError as error:
                raise CourseError(f"The cluster was lost: {error}") from None
        raise CourseError("Interrupted.")

    with client:
        yield grade_there, 2 * sum(client.nthreads().values())


class Parcel:
    """One task's input, which Dask passes on without looking inside."""

    def __init__(self, unit: Unit, files: Files, code: bytes) -> None:
        self.unit, self.files, self.code = unit, files, code


def _grade(parcel: Parcel) -> Result:
    if parcel.code != code_digest():
        raise CourseError("A worker has another version of the course installed. Install this one.")
    if shortfall := sandbox.shortfall():
        raise CourseError(f"A worker cannot confine students' code. {shortfall}")
    return submission.grade(parcel.unit, parcel.files)
