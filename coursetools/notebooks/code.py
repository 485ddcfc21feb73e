"""What can be told about a cell's code without running it."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

CHECKED = re.compile(r"""\bcheck\.\w+\(\s*["'](\w+)["']""")
KEYED = re.compile(r"\bkey\.(numbers?|table|choices?|matching|function|custom)\(")
TERM = re.compile(r"""(\bidentify\(\s*student_id,\s*term=)["']([\w .-]*)["']""")
LONGEST_PARSED = 200_000


@lru_cache(maxsize=2048)
def statements(code: str) -> tuple[ast.stmt, ...]:
    """The top-level statements, leaving out magics. There are none if the code does not parse."""
    plain = re.sub(r"(?m)^([ \t]*)[%!]+[a-zA-Z].*", r"\1pass", code)
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(ast.parse(plain).body) if len(code) < LONGEST_PARSED else ()
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()


def binds(code: str) -> list[str]:
    """The global names that `code` gives a value, other than the placeholder.

    >>> binds("a, b = 1, 2\\nc = ...\\ndef f(x):\\n    y = x")
    ['a', 'b', 'f']
    """
    if not (parsed := statements(code)):
        return re.findall(r"(?m)^(?:def )?(\w+) *[=(]", code)
    return list(dict.fromkeys(name for statement in parsed for name in bound_by(statement)))


def bound_by(statement: ast.AST) -> Iterator[str]:
    """The names that one statement binds in its own scope."""
    pending = [statement]
    while pending:
        match node := pending.pop():
            case ast.Assign(value=ast.Constant(value=value)) if value is ...:
                pass
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case ast.Name(ctx=ast.Store()):
                yield node.id
            case ast.comprehension() | ast.Lambda():
                pass
            case _:
                pending.extend(reversed(list(ast.iter_child_nodes(node))))


def words(code: str) -> set[str]:
    """Everything in `code` that could be a name."""
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", code))


def imports(code: str) -> list[str]:
    """The modules that `code` may import, in order.

    >>> imports("import numpy as np\\nfrom scipy import stats")
    ['numpy', 'scipy', 'scipy.stats']
    """
    found = []
    for statement in statements(code):
        if isinstance(statement, ast.Import):
            found += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and (module := statement.module):
            found += [module, *(f"{module}.{alias.name}" for alias in statement.names)]
    return found


def additions(edited: str, original: str) -> str:
    """The statements added to `original`, less any that rebind one of its names.

    >>> additions("x = 2\\nimport math", "x = 1")
    'import math'
    """
    known, taken = set(map(ast.dump, statements(original))), set(binds(original))
    added = [each for each in statements(edited) if ast.dump(each) not in known]
    return "\n".join(ast.unparse(each) for each in added if taken.isdisjoint(bound_by(each)))
