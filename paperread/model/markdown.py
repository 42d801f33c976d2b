"""Escapes text so that GitHub, VS Code and Obsidian all show it as it is.

Only what would change the meaning is escaped, so that the result stays pleasant as plain text.
"""

import html
import re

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


def escape_opening(markdown: str) -> str:
    """Keep a line from beginning a list, a quotation or a rule."""
    return _OPENS_BLOCK.sub(r"\1\\", markdown)


def unescape(markdown: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])|&#?\w+;", lambda m: m[1] or html.unescape(m[0]), markdown)
