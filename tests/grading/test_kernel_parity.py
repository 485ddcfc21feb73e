"""The grader's runner and a real ipykernel record the same answers."""

import json
from dataclasses import replace

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from coursetools.grading.execution import run_student
from coursetools.limits import Limits
from coursetools.notebooks.reading import cells_of
from coursetools.notebooks.rebuild import rebuild
from coursetools.running.session import Setting
from tests.grading.tiny import Work, cell
from tests.support import ASSIGNMENTS, real_unit

AFRESH = """%reset -f
__import__("os").chdir({folder!r})
__import__("helpers.check").check.RECORDED.clear()"""
REPORT = "print(__import__('json').dumps(__import__('helpers').check.RECORDED))"
# The last cell of each sets `total`.
FEATURES = {
    "line_magics": [
        "cd .",
        "%matplotlib inline\n%precision 2\n%time n = 3\nt = %timeit -o -n1 -r2 1",
        "total = n + len(t.timings)",
    ],
    "cell_magics": [
        "%%time\nn = 4",
        "%%capture kept\nprint('abc')\nm = 2",
        "total = n * m + len(kept.stdout)",
    ],
    "files_and_shell": [
        "%%writefile mine.py\nn = 5",
        "%run mine.py\nlines = !echo {n}\ntotal = int(lines[0])",
    ],
    "display": [
        "from IPython.display import HTML\nhandle = display(HTML('a'), display_id=True)",
        "handle.update(HTML('b'))\n6 * 7",
        "total = _",
    ],
    "figures": [
        "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()",
        "plt.plot([2])",
        "total = len(plt.gca().lines)",
    ],
    "widgets": [
        "import ipywidgets as w\nseen = []\nslider = w.IntSlider(3)",
        "w.interact(lambda n: seen.append(n), n=slider)",
        "slider.value = 8\nwith w.Output():\n    print(slider.value)",
        "total = seen[-1] + slider.value",
    ],
    "top_level_await": [
        "import asyncio\nasync def nine():\n    await asyncio.sleep(0)\n    return 9",
        "total = sum(await asyncio.gather(nine(), nine()))",
    ],
    "error_part_way": ["n = 1\n1 / 0\nn = 2", "  total = n;"],
}


@pytest.fixture(scope="module")
def kernel():
    """One kernel for every notebook, since most of a kernel's time goes on its imports."""
    manager = AsyncKernelManager()
    yield manager
    if manager.has_kernel:
        run_sync(manager.shutdown_kernel)(now=True)


def in_a_kernel(kernel, unit, work, folder):
    for name, content in unit.public.items():
        (folder / name).write_bytes(content)
    cells = [cell(AFRESH.format(folder=str(folder))), *work.cells, cell(REPORT)]
    notebook = nbformat.from_dict(work.notebook | {"cells": cells})
    client = NotebookClient(notebook, km=kernel, allow_errors=True, timeout=120)
    client.execute()
    client.kc.stop_channels()
    # A kernel may send one print in several pieces.
    outputs = notebook.cells[-1].outputs
    return json.loads("".join(each.text for each in outputs if each.get("name") == "stdout"))


def in_the_grader(unit, work):
    rebuilt = rebuild(unit.graded[0], cells_of(work.notebook))
    return run_student(rebuilt, Setting(unit.public, unit.modules, unit.limits)).records


def roughly(value):
    """The records, with room for the last digits, which depend on the maths library's threads."""
    if isinstance(value, dict):
        return {name: roughly(part) for name, part in value.items()}
    if isinstance(value, list):
        return list(map(roughly, value))
    return pytest.approx(value, rel=1e-9) if isinstance(value, float) else value


def assert_same_answers(kernel, unit, work, folder):
    ours = in_the_grader(unit, work)
    assert len(ours) > 3 and not any(record["problem"] for record in ours.values()), ours
    assert in_a_kernel(kernel, unit, work, folder) == roughly(ours)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_same_answers_on_a_real_assignment(kernel, tmp_path, name):
    assert_same_answers(kernel, real_unit(name), Work(real_unit(name), "ana"), tmp_path)


@pytest.mark.parametrize("feature", FEATURES)
def test_same_answers_with(kernel, units, tmp_path, feature):
    unit = replace(units["keyed"], limits=Limits(), modules=("matplotlib.pyplot", "ipywidgets"))
    work = Work(unit, "ana")
    *earlier, work["total"] = FEATURES[feature]
    work.before("total", *earlier)
    assert_same_answers(kernel, unit, work, tmp_path)
