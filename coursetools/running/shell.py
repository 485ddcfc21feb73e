"""An IPython shell that keeps a cell's outputs as a notebook would, with no kernel round it."""

import ast
import base64
import inspect
import io
import json
import re
import subprocess
import sys
import traceback
import warnings
from typing import Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from coursetools.limits import CELL_TEXT

CUT = "\n[The rest of this cell's output was cut: it is over the limit.]\n"
BARE_MAGIC = re.compile(r"(pip|conda|cd|ls|pwd)( [^=(\n]*)?")  # a kernel supplies the %
KEPT_FORMS = ["text/plain", "text/html", "text/markdown", "image/png", "image/jpeg"]
CUT_NOTE = {"output_type": "stream", "name": "stderr", "text": CUT}
INSTALLERS = ["pip", "conda", "mamba", "micromamba", "uv"]
INSTALLING = re.compile(rf"\b({'|'.join(INSTALLERS)}|pip3|apt|apt-get)\b.* (install|update)\b")


class Outputs:
    """One cell's outputs, cut once they fill the room that is left."""

    def __init__(self, room: float = 0) -> None:
        self.items: list[dict[str, Any]] = []
        self.room, self.text_room = room, CELL_TEXT
        self.errors: list[str] = []
        self.stderr_writers: set[str] = set()

    def write(self, stream: str, text: str) -> None:
        kept = text[: max(0, int(min(self.text_room, self.room)))]
        self.text_room -= len(kept)
        if kept and self.items and self.items[-1].get("name") == stream:
            self.items[-1]["text"] += kept
            self.room -= len(kept)
        elif kept:
            self.add({"output_type": "stream", "name": stream, "text": kept})
        if kept != text:
            self._cut()

    def show(self, data: dict[str, Any]) -> None:
        forms = {kind: _as_text(data[kind]) for kind in KEPT_FORMS if kind in data}
        if "image/png" in forms:
            forms.pop("text/html", None)
        if len(forms.get("text/plain", "")) > CELL_TEXT:
            forms["text/plain"] = forms["text/plain"][:CELL_TEXT] + CUT
        self.add({"output_type": "display_data", "data": forms})

    def add(self, output: dict[str, Any]) -> None:
        self.room -= len(json.dumps(output))
        if self.room < 0:
            self._cut()
        else:
            self.items.append(output)

    def _cut(self) -> None:
        self.room = -1
        if CUT_NOTE not in self.items[-1:]:
            self.items.append(dict(CUT_NOTE))


class Stream(io.TextIOBase):
    """Stands in for stdout or stderr."""

    encoding = "utf-8"

    def __init__(self, shell: "Shell", name: str) -> None:
        self._shell, self._name = shell, name

    def write(self, text: str) -> int:
        if self._name == "stderr":
            self._shell.outputs.stderr_writers.add(sys._getframe(1).f_code.co_filename)
        self._shell.outputs.write(self._name, text)
        return len(text)


class Publisher(DisplayPublisher):
    """Where `display` sends things."""

    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        Shell.instance().outputs.show(data)

    def clear_output(self, wait: bool = False) -> None:
        """Nothing is cleared, so that an error cannot be."""


class Shell(InteractiveShell):
    """Magics, `display` and widgets find this as `get_ipython()`. Cells are run by `evaluate`."""

    outputs = Outputs()

    @classmethod
    def create(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, display_pub_class=Publisher, colors="nocolor")
        shell.display_formatter.active_types = KEPT_FORMS  # type: ignore[union-attr]
        for name in INSTALLERS:
            shell.register_magic_function(_install_nothing, "line", name)
        return shell

    def translate(self, source: str) -> tuple[str, str]:
        """A cell as plain Python, and the file name that its tracebacks give."""
        if (bare := BARE_MAGIC.fullmatch(source.strip())) and bare[1] not in self.user_ns:
            source = f"%{bare[0]}"
        python = TransformerManager().transform_cell(source)
        return python, self.compile.cache(python)

    def forget_hooks(self) -> None:
        """A cell magic in a test would run its body through these, and a widget its errors."""
        self.input_transformer_manager = TransformerManager()
        self.input_transformers_post, self.ast_transformers = [], []
        vars(self).pop("showtraceback", None)

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """Also called for errors that `interact` and `Output` swallow."""
        error = (exc_tuple or sys.exc_info())[1]
        self.outputs.errors.append(summary := f"{type(error).__name__}: {_message(error)}")
        frames = traceback.extract_tb(error.__traceback__ if error else None, limit=30)
        lines = [f"line {at.lineno}: {at.line}" for at in frames if at.filename.startswith("<ipy")]
        self.outputs.add({"output_type": "error", "traceback": [*lines[:5], summary]})

    def system(self, command: str) -> None:
        if INSTALLING.search(command):
            _install_nothing(command)
            return
        pipes: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
        command = self.var_expand(command, depth=1)  # type: ignore[no-untyped-call]
        print(subprocess.run(command, shell=True, check=False, **pipes).stdout, end="")

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "inline"

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no event loop to hook."""

    def ask_exit(self) -> None:
        """`exit()` ends nothing: the later cells still deserve their run."""


class WithoutColab(ast.NodeTransformer):
    """Drop the top-level lines that mount a drive or the like, so the rest of the cell runs.

    >>> cell = "from google.colab import drive\\ndrive.mount('/content/drive')\\nr = 0.9"
    >>> ast.unparse(WithoutColab().visit(ast.parse(cell)))
    'r = 0.9'
    """

    def visit_Module(self, node: ast.Module) -> ast.Module:
        colab, kept = {"google"}, []
        for statement in node.body:
            match statement:
                case ast.ImportFrom(module=str(module)) if module.startswith("google.colab"):
                    colab.update(alias.asname or alias.name for alias in statement.names)
                case ast.Import([alias]) if alias.name.startswith("google.colab"):
                    colab.add(alias.asname or "google")
                case (
                    ast.Expr(ast.Call(ast.Attribute() as call))
                    | ast.Assign(value=ast.Call(ast.Attribute() as call))
                ) if ast.unparse(call).partition(".")[0] in colab:
                    pass
                case _:
                    kept.append(statement)
        return ast.Module(kept, [])


def evaluate(
    shell: Shell, source: str, names: dict[str, Any], *rewrite: ast.NodeTransformer
) -> Any:
    """Run a cell and return its last value. No hook that a student sets on the shell is used."""
    python, file_name = shell.translate(source)
    tree = ast.parse(python, file_name)
    for transformer in rewrite:
        tree = ast.fix_missing_locations(transformer.visit(tree))
    parts: list[tuple[Any, str]] = [(tree, "exec")]
    if tree.body and isinstance(last := tree.body[-1], ast.Expr) and source.rstrip()[-1] != ";":
        tree.body.pop()
        parts.append((ast.Expression(last.value), "eval"))
    for part, mode in parts:
        compiled = compile(part, file_name, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
        value = eval(compiled, names)
        if compiled.co_flags & inspect.CO_COROUTINE:
            value = shell.loop_runner(value)
    return value


def draw_plainly(shell: Shell, pictures: bool) -> None:
    """Draw each figure once and small, or not at all. IPython's default draws it twice."""

    def png(figure: Any) -> bytes | None:
        if not pictures or not figure.axes:
            return None
        with warnings.catch_warnings(action="ignore"):
            figure.savefig(file := io.BytesIO(), dpi=72, pil_kwargs={"compress_level": 1})
        return file.getvalue()

    formatters = shell.display_formatter.formatters  # type: ignore[union-attr]
    formatters["image/png"].for_type(sys.modules["matplotlib.figure"].Figure, png)
    sys.modules["matplotlib"].rc("figure.subplot", left=0.14, bottom=0.16, wspace=0.3, hspace=0.4)


def _install_nothing(command: str) -> None:
    print("Nothing is installed during grading.")


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _message(error: BaseException | None) -> str:
    try:
        return str(error)[:500]
    except Exception:
        return ""
