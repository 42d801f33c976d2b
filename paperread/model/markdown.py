"""Escapes text so that GitHub, VS Code and Obsidian all show it as it is.

Only what would change the meaning is escaped, so that the result stays pleasant as plain text.
"""

import html
import re
from collections.abc import Callable

from paperread.model.maths_text import pieces
from paperread.model.text import one_line

_SPECIAL = "|".join(
    [
        r"[\\`*$~]|(?<![^\W_])_|_(?![^\W_])",  # code, maths and emphasis
        r"(?<=\])[(:]|\[(?=[\[^])",  # links and footnotes
        r"<(?=[A-Za-z/!?])|&(?=#?[A-Za-z0-9]+;)",  # tags and entities
        r"(?<!\S)#|(?<==)=|(?<=%)%",  # headings, and Obsidian's tags, highlights and comments
    ]
)
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+>=]|\[[ xX]\]|\[!))")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}  # since not every viewer honours a backslash before these


def escape(text: str) -> str:
    """Give text on one line, to stand anywhere: as a paragraph, inside one, or in a table."""
    return escape_opening(escape_inline(one_line(text), also="|"))


def escape_inline(text: str, also: str = "") -> str:
    """Give a piece of a line, with its spaces. `also` are signs that are special in its place."""
    special = "|".join([_SPECIAL, *map(re.escape, also)])
    return re.sub(special, lambda sign: _ENTITIES.get(sign[0], f"\\{sign[0]}"), text)


def with_dollars(text: str, words: Callable[[str], str], maths: Callable[[str], str | None]) -> str:
    """Give a piece of a line with its formulas as LaTeX.

    `words` escapes the rest. `maths` gives a formula with its dollars, or None to keep its text.
    """
    line, follows_maths = "", False
    for piece, latex in pieces(text):
        formula = latex and maths(latex)
        written = formula or words(piece)
        # A dollar beside a digit would be taken for a price, and two of them for a display.
        if (follows_maths and re.match(r"[\d$]", written)) or (formula and line[-1:].isdecimal()):
            line += " "
        line, follows_maths = line + written, bool(formula) or (follows_maths and not written)
    return line


def with_fixed_spaces(line: str) -> str:
    """Keep the spaces at a line's start and in a row, which a viewer would drop."""
    return re.sub(r"^ +| (?= )", lambda spaces: "\N{NO-BREAK SPACE}" * len(spaces[0]), line)


def escape_opening(markdown: str) -> str:
    """Keep a line from beginning a list, a quotation or a rule."""
    return _OPENS_BLOCK.sub(r"\1\\", markdown)


def unescape(markdown: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])|&#?\w+;", lambda m: m[1] or html.unescape(m[0]), markdown)
