"""Reads the Markdown inside a line, and gives it as plain text or as HTML."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from paperread.model.tex import to_unicode
from paperread.model.typed_text import stretches, to_markdown, without_markers

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_ANY_MARKUP = re.compile(r"[\\`*$~_<&\[]")
_EMPHASIS = ("em", "strong", "s")  # by their tags


def inline_text(markdown: str, show_maths: Callable[[str], str] = to_unicode) -> str:
    """Give a line as it reads. A tag and the stars of 2*n*d are text."""
    if not _ANY_MARKUP.search(markdown):  # which spares `show` and `find` the parser's import
        return markdown.strip()
    return "".join(_pieces(inline_tokens(markdown), show_maths)).strip()


def inline_tokens(markdown: str) -> Sequence["Token"]:
    (line,) = _text_parser().parseInline(markdown)
    return line.children or ()


def without_markup(typed: str, show_maths: Callable[[str], str] = to_unicode) -> str:
    """Give what a reader typed as it reads, line by line."""
    lines = []
    for stretch in stretches(typed):
        if stretch.kind == "code":
            lines.append(stretch.inside)
        elif stretch.kind == "maths":
            lines.append(show_maths(stretch.inside))
        else:
            lines.append(inline_text(to_markdown(without_markers(stretch.text)), show_maths))
    return "\n".join(lines)


def inline_html(markdown: str) -> str:
    """Give a line as HTML, with maths between the signs that MathJax looks for."""
    return str(_html_parser().renderInline(markdown))


def _pieces(tokens: Sequence["Token"], show_maths: Callable[[str], str]) -> Iterator[str]:
    closers: list[str] = []  # of the emphasis that is open: its marks, if they are text
    before = ""
    for token in tokens:
        if token.tag in _EMPHASIS and token.nesting > 0:
            closers.append(token.markup if before[-1:].isalnum() else "")
            yield closers[-1]
        elif token.tag in _EMPHASIS:
            yield closers.pop()
        elif token.tag == "math":
            yield show_maths(token.content)
        elif token.type == "image":
            yield from _pieces(token.children or (), show_maths)
        elif not (token.type == "html_inline" and token.content.startswith("<!--")):
            yield token.content
        before = token.content


@cache
def _text_parser() -> "MarkdownIt":
    parser = _parser(reads_html=True)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # only its words are given
    return parser


@cache
def _html_parser() -> "MarkdownIt":
    def enclosed(template: str) -> Callable[..., str]:
        return lambda _, tokens, at, *__: template.format(html.escape(tokens[at].content))

    parser = _parser(reads_html=False).disable("image")
    parser.add_render_rule("math_inline", enclosed(r"\({}\)"))
    parser.add_render_rule("math_inline_double", enclosed(r"\[{}\]"))
    return parser


def _parser(reads_html: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": reads_html}).enable("strikethrough")
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
