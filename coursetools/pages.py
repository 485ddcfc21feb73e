"""Offline HTML pages. Formulas become MathML, so a page needs no script, font or network."""

import html
from functools import cache, lru_cache
from typing import Any

import jinja2
import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATHML = """math mi mn mo mrow mfrac msqrt mroot msub msup msubsup mover munder munderover mtext
    mspace mstyle mtable mtr mtd mpadded"""
LONGEST_FORMULA = 1_000


def render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode(errors="replace")


@lru_cache(maxsize=512)
def markdown(text: str, inline: bool = False) -> Markup:
    """Anyone's Markdown as inert HTML. Tags typed into it stay text."""
    rendered = _parser().renderInline(text) if inline else _parser().render(text)
    tags = (nh3.ALLOWED_TAGS - {"a", "img"}) | set(MATHML.split())
    attributes = {"math": {"display"}, "mo": {"stretchy"}, "mspace": {"width"}, "ol": {"start"}}
    return Markup(nh3.clean(rendered, tags=tags, attributes=attributes))


def _formula(tex: str, options: dict[str, Any]) -> str:
    try:
        if len(tex) <= LONGEST_FORMULA:
            return convert(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has a kind of exception for each way that TeX can be wrong
        pass
    return f"<code>{html.escape(tex)}</code>"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, renderer=_formula, allow_space=False, double_inline=True)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("coursetools"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"markdown": markdown, "points": lambda value: f"{round(value, 2):g}"}
    return environment
