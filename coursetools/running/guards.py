"""Keep the instructor's cells honest while they run among the student's variables."""

import ast
import builtins
import math
import numbers
import pickle
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from types import ModuleType
from typing import Any

GUARD = "_refuse_wildcard"
ASSERTING_MODULES = ["builtins", "math", "numpy.testing", "pandas.testing"]
# Pairs of values, low then high, that no honest answer could match at once.
OPPOSITES = [(-7.3e113, 4.1e117), ("\0low", "\uffffhigh"), ([-7.3e113], [4.1e117])]
TABLES = ("DataFrame", "Series", "ndarray")
MOST_INSPECTED = 50  # of the entries of any one collection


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
            pending.extend(
                islice(item.values() if isinstance(item, dict) else item, MOST_INSPECTED)
            )
    return value


def _equals_anything(item: Any) -> bool:
    if type(item).__module__.startswith(("builtins", "numpy", "pandas")):
        return False
    for low, high in OPPOSITES:
        for claim in (
            lambda a, b: item == a and item == b,
            lambda a, b: not (item != a or item != b),
            lambda a, b: item < a and item > b,
            lambda a, b: item <= a and item >= b,
        ):
            with suppress(Exception):
                if claim(low, high):
                    return True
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
        for keyword in node.keywords:
            keyword.value = _guarded(keyword.value)
        return node


def _guarded(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Constant | ast.Starred) or "ANY" in ast.unparse(node):
        return node
    return ast.copy_location(ast.Call(ast.Name(GUARD, ast.Load()), [node], []), node)


class Tools:
    """What the instructor's cells set up, as they left it.

    Functions, modules and constants are always kept. Tables and lists are kept, as copies, only if
    `with_data`: an ordinary nbgrader assignment may well ask the student to change them.
    """

    def __init__(self, with_data: bool) -> None:
        self._with_data = with_data
        self._names: dict[str, Any] = dict(vars(builtins))
        self._copies: dict[str, bytes] = {}
        self._modules: dict[ModuleType, dict[str, Any]] = {}
        self._remember_modules([])

    def remember(self, names: Iterable[str], namespace: dict[str, Any]) -> None:
        for name in set(names) & set(namespace):
            value = namespace[name]
            self._names.pop(name, None)
            self._copies.pop(name, None)
            if _is_tool(value) or self._with_data:
                self._names[name] = value
            if self._with_data and (copy := _frozen(value)):
                self._copies[name] = copy
        self._remember_modules(self._names.values())

    def without_data(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if _is_tool(self._names.get(name))]

    def originals(self, names: Iterable[str]) -> dict[str, Any]:
        """These names' values, whatever the student has made of them since."""
        for module, functions in self._modules.items():
            vars(module).update(functions)
        found = {name: self._names[name] for name in names if name in self._names}
        copies = {name: self._copies[name] for name in found if name in self._copies}
        changed = [name for name in copies if _frozen(found[name]) != copies[name]]
        return found | {name: pickle.loads(copies[name]) for name in changed}

    @contextmanager
    def lent(self, reads: list[str], sets: list[str], namespace: dict[str, Any]) -> Iterator[None]:
        """Give a cell the originals that it `reads`, then give the student their own back."""
        ours = self.originals(reads)
        theirs = {name: namespace[name] for name in ours if name in namespace and name not in sets}
        namespace.update(ours | {GUARD: refuse_wildcard})
        try:
            yield
        finally:
            self.remember([*(ours.keys() & self._copies), *sets], namespace)
            namespace.update(theirs)

    def _remember_modules(self, values: Iterable[Any]) -> None:
        for module in [*values, *map(sys.modules.get, ASSERTING_MODULES)]:
            if isinstance(module, ModuleType) and module not in self._modules:
                functions = {name: value for name, value in vars(module).items() if callable(value)}
                self._modules[module] = functions


def _is_tool(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType | int | float | str)


def _frozen(value: Any) -> bytes:
    """A copy of a table or collection, which never leaves this process. Empty for other things."""
    if isinstance(value, list | tuple | dict | set) or type(value).__name__ in TABLES:
        with suppress(Exception):
            return pickle.dumps(value)
    return b""


def points_claimed(value: Any) -> float | None:
    """What a test's last value asks for: that many points, 0 if it is a failure, or None for all.

    >>> [points_claimed(value) for value in (0.5, False, -1, float("nan"), True, None)]
    [0.5, 0.0, 0.0, 0.0, None, None]
    """
    if getattr(value, "dtype", None) == "bool":
        value = value.all()
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, bool):
        return None if value else 0.0
    if isinstance(value, numbers.Real):
        return 0.0 if math.isnan(value) else max(0.0, float(value))
    return None
