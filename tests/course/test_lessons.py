"""What must hold of every lesson, as it is released."""

import importlib
import json
import re

import pytest

from coursetools.limits import Limits
from coursetools.notebooks.reading import cells_of
from coursetools.running.session import Session, Setting
from helpers.practice import Choice, Number
from tests.support import ROOT, UNITS, real_unit

LIBRARIES = ("matplotlib.pyplot", "statsmodels.formula.api", "helpers.widgets.live")


def cells(path):
    return cells_of(json.loads(path.read_bytes()))


def lesson(name):
    return cells(ROOT / "release" / name / "lesson.ipynb")


def questions(name):
    text = "\n".join(cell.source for cell in lesson(name))
    module = re.search(r"from helpers.practice import (\w+) as practice", text)[1]
    practice = importlib.import_module(f"helpers.practice.{module}")
    return [getattr(practice, each) for each in re.findall(r"practice\.(\w+)\.check\(", text)]


@pytest.mark.parametrize("name", UNITS)
class TestEveryLesson:
    def test_it_runs_with_no_error_or_warning_and_describes_every_figure(self, name):
        with Session(Setting(real_unit(name).public, LIBRARIES, Limits(120))) as session:
            session.run("student", "import warnings; warnings.simplefilter('default')")
            for cell in filter(lambda cell: cell.is_code, lesson(name)):
                outcome = session.run("student", cell.source)
                outputs = outcome.list("outputs")
                assert not outcome.errors, cell.source
                assert not [each for each in outputs if each.get("name") == "stderr"], cell.source
                texts = [each.get("data", {}).get("text/plain", "") for each in outputs]
                assert not [text for text in texts if text.startswith("<Figure")], cell.source

    def test_it_is_the_length_of_a_lesson(self, name):
        words = sum(len(cell.source.split()) for cell in lesson(name) if not cell.is_code)
        assert 1200 <= words <= 2000

    def test_its_practice_tells_untried_right_and_wrong_apart(self, name):
        assert len(set(map(id, questions(name)))) >= 5
        for question in questions(name):
            assert question.nudge and question.worked
            if isinstance(question, Choice):
                right, wrong = question.right, {why: each for each, why in question.reasons.items()}
            else:
                assert isinstance(question, Number)
                right, wrong = question.right(), question.slips()
            assert question.judge(right).status == "right"
            assert wrong and all(why in question.judge(each).slips for why, each in wrong.items())


@pytest.mark.parametrize("path", sorted((ROOT / "release").glob("*/*.ipynb")), ids=str)
def test_links_between_notebooks_lead_somewhere(path):
    text = "\n".join(cell.source for cell in cells(path))
    links = re.findall(r"\]\(([^):#]+)[#)]", text)
    assert [link for link in links if not (path.parent / link).exists()] == []
