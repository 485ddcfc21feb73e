"""Find five errors, as a student meets it in JupyterLab."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import jupyterlab

ROOT, UNIT = Path(__file__).parents[2], "12-auditing-ai"
PATIENCE = 60_000


def test_picking_sentences_and_pressing_check_shows_the_reasons(tmp_path):
    shutil.copytree(ROOT / "release" / UNIT, tmp_path / UNIT)
    with jupyterlab(tmp_path) as lab:
        lab.open(f"{UNIT}/lesson.ipynb")
        lab.run_all()
        cell = lab.cell("find_five_errors()")
        boxes, notes = cell.get_by_role("checkbox"), cell.get_by_role("note")

        def check(score):
            cell.get_by_role("button", name="Check", exact=True).click()
            expect(cell).to_contain_text(score, timeout=PATIENCE)

        expect(boxes).to_have_count(12, timeout=PATIENCE)
        expect(notes).to_have_count(0)
        check("Nothing is marked yet")

        for words in ["one further seat", "110 hours a week", "Between them"]:
            cell.get_by_text(words).click()
        check("Errors found: 2. False alarms: 1. Score: 1 out of 5.")
        expect(notes).to_have_count(12, timeout=PATIENCE)
        expect(notes.nth(0)).to_contain_text("False alarm. R² is a share of variation")
        expect(notes.nth(4)).to_contain_text("Found: wrong variable. That is the slope of Hours")
        expect(notes.nth(11)).to_contain_text("Missed: cause. Nobody changed the seating")

        cell.get_by_role("button", name="Start again").click()
        expect(notes).to_have_count(0, timeout=PATIENCE)
        expect(cell.get_by_role("checkbox", checked=True)).to_have_count(0, timeout=PATIENCE)
        for number in (2, 5, 6, 10, 12):
            boxes.nth(number - 1).press("Space")
        check("Score: 5 out of 5.")
        assert lab.errors() == []
