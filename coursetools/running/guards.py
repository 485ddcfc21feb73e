"""Keep an ordinary nbgrader test honest while it runs among the student's variables."""

import ast
import builtins
import math
import numbers
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

GUARD = "_refuse_wildcard"
ASSERTING_MODULES = ["builtins", "math", "numpy.testing", "pandas.testing"]


def refuse_wildcard(value: Any) -> Any:
    """`value`, unless it or something inside it claims to equal anything at all."""
    pending, seen = [value], set()
    while pending:
        item = pending.pop()
        if type(item) in (int, float, str, bool) or id(item) in seen:
            continue
        seen.add(id(item))
        if _equals_anything(item):
            raise AssertionError("The answer is an object that claims to equal everything.")
        if isinstance(item, list | tuple | set | dict):
            pending.extend(item.values() if isinstance(item, dict) else item)
    return value


def _equals_anything(item: Any) -> bool:
    if type(item).__module__.startswith(("builtins", "numpy", "pandas")):
        return False
    with suppress(Exception):
        return bool(item == object()) or not (item != object())  # noqa: SIM202
    return False


class GuardComparisons(ast.NodeTransformer):
    """Pass whatever a test compares, or hands to a function, through `refuse_wildcard`."""

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        node.left, *node.comparators = map(_guarded, [node.left, *node.comparators])
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.args = list(map(_guarded, node.args))
        return node


def _guarded(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Constant | ast.Starred) or "ANY" in ast.unparse(node):
        return node
    return ast.copy_location(ast.Call(ast.Name(GUARD, ast.Load()), [node], []), node)


class Tools:
    """The functions and modules that the instructor's cells set up, as they left them."""

    def __init__(self) -> None:
        self._names: dict[str, Any] = dict(vars(builtins))
        self._modules: dict[ModuleType, dict[str, Any]] = {}
        self._remember_modules([])

    def remember(self, names: Iterable[str], namespace: dict[str, Any]) -> None:
        for name in set(names) & set(namespace):
            if callable(value := namespace[name]) or isinstance(value, ModuleType):
                self._names[name] = value
            else:
                self._names.pop(name, None)
        self._remember_modules(self._names.values())

    @contextmanager
    def restored(self, names: Iterable[str], namespace: dict[str, Any]) -> Iterator[None]:
        """Put these names back for the length of a test, whatever the student made of them."""
        for module, functions in self._modules.items():
            vars(module).update(functions)
        ours = {name: self._names[name] for name in names if name in self._names}
        theirs = {name: namespace[name] for name in ours if name in namespace}
        namespace.update(ours | {GUARD: refuse_wildcard})
        try:
            yield
        finally:
            namespace.update(theirs)

    def _remember_modules(self, values: Iterable[Any]) -> None:
        for module in [*values, *map(sys.modules.get, ASSERTING_MODULES)]:
            if isinstance(module, ModuleType) and module not in self._modules:
                functions = {name: value for name, value in vars(module).items() if callable(value)}
                self._modules[module] = functions


def points_claimed(value: Any) -> float | None:
    """What a test's last value asks for: that many points, 0 if it is a failure, or None for all.

    >>> [points_claimed(value) for value in (0.5, False, -1, float("nan"), True, None)]
    [0.5, 0.0, 0.0, 0.0, None, None]
    """
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, bool):
        return None if value else 0.0
    if isinstance(value, numbers.Real):
        return 0.0 if math.isnan(value) else max(0.0, float(value))
    return None
