"""Finds the equations that a reader has typed into the notes, each on a line that may be anywhere.

- Equation 3, page 4, LaTeX: $y = Wx + b$
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from operator import not_
from typing import NamedTuple

from paperread.model.markdown import unescape
from paperread.model.typed_text import from_markdown, to_markdown
from paperread.notes.document import ANCHOR, Document, line_content

_LINE = re.compile(
    r"\s*(?:[-*+]\s+)?Equation\s+\(?(?P<label>[^\s,()]+)\)?(?:,?\s+(?:page|p\.)\s*(?P<page>\d{1,6}))?"
    r"[,;:]?\s*LaTeX\s*:(?P<latex>.*)",
    re.IGNORECASE,
)
_ENCLOSED = re.compile(r"(\$\$|\$|`)(.*)\1\.?", re.DOTALL)
_MOST_LINES = 40  # of one formula


class TypedEquation(NamedTuple):
    label: str
    page: int | None
    latex: str


def typed_equations(document: Document) -> Iterator[tuple[int, TypedEquation]]:
    """Each with the number of its line, from 0. A line that is not filled in gives none."""
    for number, raw in enumerate(document.lines):
        found = _LINE.match(_text(raw)) if "latex" in raw.lower() else None
        if found and number not in document.literal_lines:
            below = document.lines[number + 1 : number + _MOST_LINES]
            if latex := _formula(_as_typed(found["latex"].strip()), below):
                page = int(found["page"]) if found["page"] else None
                yield number, TypedEquation(unescape(found["label"]), page, latex)


def relabelled(line: str, label: str, page: int | None) -> str:
    """Such a line with another name, and with another page if it gives one."""
    if not (found := _LINE.match(line)):
        return line
    if page and found["page"]:
        line = f"{line[: found.start('page')]}{page}{line[found.end('page') :]}"
    return line[: found.start("label")] + label + line[found.end("label") :]


def _formula(beside: str, below: list[str]) -> str:
    """Dollars may enclose several lines, and may open below a line that was left empty."""
    beside = re.sub(r"^\$ +\$(?!\S)", "", beside).strip()
    lines = list(takewhile(bool, dropwhile(not_, (beside, *map(_text, below)))))
    if lines and lines[0].startswith("$"):
        for count in range(1, len(lines) + 1):
            if (text := " ".join(lines[:count])) != "$$" and (whole := _ENCLOSED.fullmatch(text)):
                return whole[2].strip()
    enclosed = _ENCLOSED.fullmatch(beside)
    return enclosed[2].strip() if enclosed else beside


def _as_typed(written: str) -> str:
    r"""A line that was given as an answer may have gained escapes. In an editor, \\ ends a row."""
    typed = from_markdown(written)
    return typed if to_markdown(typed) == written and r"\\ " not in written else written


def _text(line: str) -> str:
    return ANCHOR.sub("", line_content(line)).strip()
