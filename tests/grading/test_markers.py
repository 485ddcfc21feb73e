"""A marking process serves many submissions, and must remember none of them."""

from coursetools.grading.markers import Markers
from coursetools.grading.submission import grade
from coursetools.simulation import as_file, solved
from tests.support import real_unit


def test_a_shared_marker_gives_the_marks_of_a_fresh_one(monkeypatch):
    monkeypatch.setattr("coursetools.grading.markers.MOST_USES", 3)
    unit = real_unit("02-rank-correlation")
    [master] = unit.graded
    notebooks = [solved(master, "s1"), master.released, solved(master, "s2"), master.released]
    submissions = [{"assignment.ipynb": as_file(notebook)} for notebook in notebooks]
    with Markers(unit) as markers:
        shared = [grade(unit, files, markers) for files in submissions]
    assert [each.marks for each in shared] == [grade(unit, files).marks for files in submissions]
    assert [each.score > 0 for each in shared] == [True, False, True, False]
