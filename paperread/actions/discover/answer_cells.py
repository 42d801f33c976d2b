"""Writes a reader's answer as one cell of a table, with its lines, indents, code and maths."""

import re
from collections.abc import Iterator

from paperread.bib.running_text import LatexWriter
from paperread.model.text import printable
from paperread.model.typed_text import Stretch, indent_and_words, stretches, to_markdown
from paperread.notes.inline import inline_tokens
from paperread.notes.markdown import inline_maths

_SPACE_WIDTH = 0.5  # em
_LATEX_MARKUP = {
    "em_open": r"\emph{", "em_close": "}", "strong_open": r"\textbf{", "strong_close": "}",
}  # fmt: skip


def markdown_cell(typed: str) -> str:
    lines = ("&nbsp;" * indent + _markdown_line(line) for indent, line in _lines(typed))
    return "<br>".join(lines).replace("|", r"\|")


def latex_cell(typed: str, writer: LatexWriter) -> str:
    return r"\par ".join(
        _latex_indent(indent) + _latex_line(line, writer) for indent, line in _lines(typed)
    )


def _lines(typed: str) -> Iterator[tuple[int, Stretch]]:
    """Give each line with its indent, and without fences or dollars. A formula is one line."""
    for stretch in stretches(printable(typed)):
        if stretch.kind == "maths":
            yield 0, Stretch("maths", stretch.inside)
            continue
        for line in (stretch.inside if stretch.kind == "code" else stretch.text).split("\n"):
            indent, words = indent_and_words(line)
            yield (indent, Stretch(stretch.kind, words)) if words else (0, Stretch("line", ""))


def _markdown_line(line: Stretch) -> str:
    if line.kind == "maths":  # in which a comment would hide the lines that are joined to it
        return "$" + inline_maths(re.sub(r"(?<!\\)%", r"\\%", line.text)) + "$"
    if line.kind == "code":
        longest = max(map(len, re.findall("`+", line.text)), default=0)
        ticks, gap = "`" * (longest + 1), " " if longest else ""
        return f"{ticks}{gap}{line.text}{gap}{ticks}"
    return to_markdown(line.text)


def _latex_indent(spaces: int) -> str:
    return rf"\hspace*{{{spaces * _SPACE_WIDTH:g}em}}" if spaces else ""


def _latex_line(line: Stretch, writer: LatexWriter) -> str:
    if line.kind == "maths":
        has_rows = "\\\\" in line.text or "&" in line.text
        return writer.maths(
            rf"\begin{{aligned}}{line.text}\end{{aligned}}" if has_rows else line.text
        )
    if line.kind == "code":
        return writer.code(line.text)
    return "".join(_latex_pieces(line.text, writer)) or r"\strut"


def _latex_pieces(line: str, writer: LatexWriter) -> Iterator[str]:
    target = ""  # of the link that is open
    for token in inline_tokens(to_markdown(line)):
        if token.type in _LATEX_MARKUP:
            yield _LATEX_MARKUP[token.type]
        elif token.tag == "math":
            yield writer.maths(token.content)
        elif token.tag == "code":
            yield writer.code(token.content)
        elif token.tag == "s":  # LaTeX cannot strike out without a package
            yield writer.typed(token.markup)
        elif token.type == "link_open":
            target = str(token.attrs["href"])
        elif token.type == "link_close":
            yield writer.typed(f" ({target})")
        elif token.type == "image":
            yield writer.typed(f"{token.content} ({token.attrs['src']})")
        else:
            yield writer.typed(token.content)
