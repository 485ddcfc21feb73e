"""Mark an assignment with some of its answers replaced, to see what a mistake is told."""

import json
import re
import sys
from contextlib import chdir, suppress
from pathlib import Path

from helpers import check, key

SOURCE = Path(__file__).parents[2] / "source"


def marked(unit, student_id="ana01", **answers):
    """Verdicts by name. Each keyword is an answer cell's ID, and the code to run after its solution."""
    student, marker = {}, {"student_id": student_id}
    check.RECORDED.clear(), key.JUDGED.clear()
    answers["student_id"] = f"student_id = {student_id!r}"
    sys.path.insert(0, str(SOURCE / unit / "private"))
    with chdir(SOURCE / unit):
        for cell in json.loads(Path("assignment.ipynb").read_text())["cells"]:
            role, code = cell["metadata"].get("nbgrader", {}), "".join(cell["source"])
            if cell["cell_type"] != "code":
                continue
            visible, _, hidden = re.split("(### BEGIN HIDDEN TESTS)", code + "\n### BEGIN HIDDEN TESTS")[:3]
            exec(visible + "\n" + answers.pop(role.get("grade_id"), ""), student)
            if role.get("grade"):
                exec(hidden, marker)
            elif not role.get("solution"):
                with suppress(NameError):
                    exec(code, marker)
    assert not answers, f"no such answer cell: {answers}"
    import matplotlib.pyplot as plt; plt.close("all")
    return {name: judged.verdict for name, judged in key.JUDGED.items()}
