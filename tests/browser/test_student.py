"""A student's day in JupyterLab, from the release."""

import json
import re
import shutil

import pytest

from coursetools.commands.grade import grade
from tests.browser.lab import jupyterlab
from tests.support import ROOT, UNITS, make_course, submit

UNIT = "01-correlation"
PICTURE = ".jupyter-widgets img[src^='blob:']"


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return shutil.copytree(ROOT / "release", tmp_path_factory.mktemp("student") / "work")


@pytest.fixture(scope="module")
def opened(work):
    with jupyterlab(work) as lab:
        yield lab


@pytest.fixture
def lab(opened):
    yield opened
    opened.close()


@pytest.mark.parametrize("unit", UNITS)
def test_a_lesson_runs_and_draws_each_widget(lab, work, unit):
    cells = json.loads((work / unit / "lesson.ipynb").read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    imported = re.findall(r"from helpers\.widgets\.\w+ import (\([^)]*\)|.*)", "\n".join(sources))
    names = re.findall(r"\w+", " ".join(imported))
    lab.open(f"{unit}/lesson.ipynb")
    lab.run_all()
    assert names
    for name in names:
        widget = lab.cell(f"{name}(").locator(".jupyter-widgets").first
        widget.wait_for()
        if "sentence" not in widget.inner_text().lower() or widget.locator("img").count():
            picture = widget.locator("img[src^='blob:']").first.element_handle()
            lab.page.wait_for_function("img => img.naturalWidth > 300 && img.alt", arg=picture)
    assert lab.errors() == []
    assert lab.notebook.locator("mjx-merror").count() == 0


def test_a_slider_and_a_drag_each_change_the_figure(lab):
    lab.open(f"{UNIT}/lesson.ipynb")
    lab.run_all()
    cell = lab.cell("product_rectangles()")
    picture = cell.locator(PICTURE)

    def changes(action):
        picture.scroll_into_view_if_needed()
        before, pixels = picture.get_attribute("alt"), picture.screenshot()
        action()
        handle = picture.element_handle()
        lab.page.wait_for_function(
            "([img, alt]) => img.alt !== alt && img.complete", arg=[handle, before]
        )
        return picture.screenshot() != pixels

    assert changes(lambda: cell.locator(".noUi-handle").first.press("End"))
    assert changes(lambda: picture.click(position={"x": 400, "y": 330}))


def test_an_answer_typed_and_saved_is_graded(lab, work, tmp_path):
    lab.open(f"{UNIT}/assignment.ipynb")
    lab.retype('student_id = ""', 'student_id = "s1"')
    lab.retype("cov_advertising = ...", "cov_advertising = cafes.advertising.cov(cafes.sales)")
    lab.run_all()
    assert "is recorded" in lab.cell('check.number("cov_advertising"').inner_text()
    assert not [error for error in lab.errors() if "Traceback" in error]
    lab.command("docmanager:save")
    course = make_course(tmp_path, UNIT)
    submit(course, UNIT, "s1", (work / UNIT / "assignment.ipynb").read_bytes())
    [standing] = grade(course, UNIT)
    earned = {name: score for (_, name), score in standing.scores.items() if score}
    assert standing.status == "graded" and list(earned) == ["cov_advertising_test"]
