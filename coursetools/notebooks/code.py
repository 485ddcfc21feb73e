"""What can be told about a cell's code without running it."""

import ast
import re
import threading
import warnings
from collections.abc import Iterator
from functools import lru_cache

VERBS = "numbers?|table|choices?|matching|function"
CHECKED = re.compile(rf"""\bcheck\.(?:{VERBS})\(\s*["'](\w+)["']""")
KEYED = re.compile(rf"\bkey\.({VERBS}|custom)\(")
TERM = re.compile(r"""(\bidentify\(\s*student_id,\s*term=)["']([\w .-]*)["']""")
LONGEST_PARSED = 200_000
_parsing = threading.Lock()  # neither the parser nor the warning filters can be shared by threads


@lru_cache(maxsize=2048)
def statements(code: str) -> tuple[ast.stmt, ...]:
    """The top-level statements, leaving out magics. There are none if the code does not parse."""
    plain = re.sub(r"(?m)^([ \t]*)[%!]+[a-zA-Z].*", r"\1pass", code)
    try:
        with _parsing, warnings.catch_warnings(action="ignore"):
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


def needs(code: str) -> set[str]:
    """The names that `code` reads without setting them itself.

    >>> sorted(needs("r = model.rsquared ** power  # root\\nprint(r)"))
    ['model', 'power', 'print']
    """
    nodes = list(_nodes(code))
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return (
        read - stored - {node.arg for node in nodes if isinstance(node, ast.arg)} - {*binds(code)}
    )


def set_afresh(code: str) -> set[str]:
    """The names that `code` gives a value before it has any use for an earlier one.

    >>> set_afresh("shop = shop.dropna()\\nn = len(shop)\\nprint(n)")
    {'n'}
    """
    afresh: set[str] = set()
    for statement in reversed(statements(code)):
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        afresh = (afresh | set(bound_by(statement))) - read
    return afresh


def answers_read(code: str) -> set[str]:
    """The names in the answers that `code` hands to `check`, as opposed to its probes or labels.

    >>> answers_read('check.function("f", f, probes)')
    {'f'}
    """
    calls = [node for node in _nodes(code) if isinstance(node, ast.Call) and len(node.args) > 1]
    checks = [call for call in calls if CHECKED.match(ast.unparse(call))]
    return {name for call in checks for name in words(ast.unparse(call.args[1]))}


def _nodes(code: str) -> Iterator[ast.AST]:
    return (node for statement in statements(code) for node in ast.walk(statement))


def words(code: str) -> set[str]:
    """Everything in `code` that could be a name."""
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", code))


def imports(code: str) -> list[str]:
    """The modules that `code` may import, in order.

    >>> imports("import numpy as np\\nfrom scipy import stats")
    ['numpy', 'scipy', 'scipy.stats']
    """
    found = []
    for node in _nodes(code):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (module := node.module):
            found += [module, *(f"{module}.{alias.name}" for alias in node.names)]
    return found


def additions(edited: str, original: str) -> str:
    """The statements added to `original`, less any that rebind one of its names.

    >>> additions("x = 2\\nimport math", "x = 1")
    'import math'
    """
    known, taken = set(map(ast.dump, statements(original))), set(binds(original))
    added = [each for each in statements(edited) if ast.dump(each) not in known]
    return "\n".join(ast.unparse(each) for each in added if taken.isdisjoint(bound_by(each)))
