"""Writes what a reader typed as Markdown, and reads it back to the character.

Their lists, quotations, code, maths, links and emphasis around whole words stay Markdown. All else
that a viewer would act on or hide is escaped: a tag, a heading, the stars of 2*n*d.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from paperread.model.markdown import escape_inline, escape_opening, unescape
from paperread.model.text import printable

# At a line's start it shows as nothing, and keeps the line from being anything but text.
GUARD = "&#32;"

_FENCE = (
    r"(?P<indent> {0,3})(?P<fence>`{3,}+|^~{3,}+)[^`\n]*\n"
    r"(?:(?!(?P=indent)[ \t]{0,3}(?P=fence)[`~]*[ \t]*$)(?:(?P=indent).*| *)\n)*+"
    r"(?P=indent)(?P=fence)[ \t]*"
)
_DISPLAY = r" {0,3}\$\$(?:(?!\$\$|~~~|\n[ \t]*\n)[^`])++\$\$[ \t]*"
_STRETCH = re.compile(rf"^(?:(?P<code>{_FENCE})|(?P<maths>{_DISPLAY})|.*)$", re.MULTILINE)

_MARKERS = re.compile(r"[ \t]*(?:(?:[-*+]|\d{1,9}[.)]) +(?:\[[ xX]\] +)?(?=\S)|> *)*[ \t]*")
_INDENTED_AS_CODE = re.compile(r"(?: {4}| {0,3}\t)(?!\s*(?:[-*+]|\d+[.)]) )")

_CODE = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
_MATHS = (
    r"(?P<maths>(?<![\d$])(?P<dollars>\$\$?)(?!\s)(?:\\.|[^\\$`])++(?<!\s)(?P=dollars)(?![\d$]))"
)
_WORDS = r"[^\s\\`*$~_<&\[\]]+(?: [^\s\\`*$~_<&\[\]]+)*"
_EMPHASIS = rf"(?<![^\s(“\"])(?P<mark>\*\*?|_|~~)(?=\w){_WORDS}(?P=mark)(?![^\s.,;:!?)”\"])"
_TARGET = r"https?://[^\s()<>\\`$;]+|[\w./%-]+\.[a-z]{2,4}(?:#[\w=-]+)?"
_LINK = rf"(?<![\w\]])\[{_WORDS}\]\((?:{_TARGET})\)"
_OBSIDIANS_LINK = rf"\[\[(?=[^\W\d]){_WORDS}\]\](?![(:])|(?<!\S)#(?=[^\W\d_])"  # or its tag
_KEPT = re.compile("|".join([_CODE, _MATHS, _EMPHASIS, _LINK, _OBSIDIANS_LINK]))

# What is escaped here, or was by earlier releases. Any other backslash, as in \(x\), was typed.
_ESCAPED = (
    r"(?P<escaped>\\[\\`*$~_#=&|>+-]|(?<=\])\\[(\[:]|\\\[(?=\\?[\[^!]|[ xX]\])|(?<=%)\\%"
    r"|^\d+\\[.)]|&lt;(?=[A-Za-z/!?])|&amp;(?=#?[A-Za-z0-9]+;))"
)
_WRITTEN = re.compile("|".join([_CODE, _MATHS, _ESCAPED]))

# In a viewer without maths, "<" before this would open a tag. TeX ignores a {} between them.
_TAG_NAME = r"(?=(?:\{\})*(?:[/!?]|[A-Za-z][A-Za-z0-9-]*(?![^\s/>])))"

# Code has no escapes. So a reference stands for the sign that opens an anchor or a reference.
_ANCHOR_OR_REFERENCE = re.compile(r"<(?=!--\s*(?:step|ask|part|line):)|&(?=#\d{2,7};)")
_REFERENCE = re.compile(r"&#(\d{3}|8\d{3}|65279);")


class Stretch(NamedTuple):
    kind: Literal["line", "code", "maths"]
    text: str  # of code and maths, with the signs that enclose them


def tidied(typed: str) -> str:
    """Give text with line feeds, and no blank lines around it. A lone line is stripped."""
    text = re.sub("[\ud800-\udfff]", "\ufffd", re.sub(r"\r\n?", "\n", typed))
    text = re.sub(r"\A\s*\n", "", text.rstrip())
    return text if "\n" in text else text.strip()


def stretches(text: str) -> Iterator[Stretch]:
    """Give each fenced code and each displayed formula whole, and the rest line by line."""
    for found in _STRETCH.finditer(text):
        yield Stretch("code" if found["code"] else "maths" if found["maths"] else "line", found[0])


def to_markdown(typed: str) -> str:
    pieces, is_in_paragraph = [], False
    for kind, text in stretches(typed):
        written = _line(text) if kind == "line" else _maths(text) if kind == "maths" else text
        is_code = not is_in_paragraph and bool(_INDENTED_AS_CODE.match(text))
        guard = GUARD if is_code and written != text else ""  # or its escapes would show
        pieces.append(guard + _with_references(written))
        is_in_paragraph = kind == "line" and bool(guard or (text.strip() and not is_code))
    return "\n".join(pieces)


def from_markdown(markdown: str) -> str:
    """Give what was typed, whether `to_markdown` wrote it or the reader did in an editor."""
    unguarded = re.sub(f"(?m)^{GUARD}", "", markdown)
    pieces = []
    for kind, text in stretches(_REFERENCE.sub(lambda found: chr(int(found[1])), unguarded)):
        if kind == "line":
            pieces.append(_WRITTEN.sub(_as_typed, text))
        else:
            pieces.append(_typed_maths(text) if kind == "maths" else text)
    return tidied("\n".join(pieces))


def without_markers(line: str) -> str:
    """Give a line without what makes it an item, a quotation or a heading."""
    return re.sub(r"^#{1,6} +", "", _MARKERS.sub("", line, count=1))


def _line(line: str) -> str:
    rest = _MARKERS.sub("", line, count=1)
    pieces, done = [], 0
    for kept in _KEPT.finditer(rest):
        pieces.append(escape_inline(rest[done : kept.start()]))
        pieces.append(_maths(kept[0]) if kept["maths"] else kept[0])
        done = kept.end()
    written = "".join([*pieces, escape_inline(rest[done:])])
    opened = written if rest[:1].isdecimal() else escape_opening(written)
    return line[: len(line) - len(rest)] + opened


def _as_typed(found: re.Match[str]) -> str:
    if found["escaped"]:
        return unescape(found[0])
    return _typed_maths(found[0]) if found["maths"] else found[0]


def _maths(typed: str) -> str:
    return re.sub(f"<{_TAG_NAME}", "<{}", typed)


def _typed_maths(written: str) -> str:
    return re.sub(rf"<\{{\}}{_TAG_NAME}", "<", written)


def _with_references(markdown: str) -> str:
    """Write by its number each sign that the notes or a terminal would obey."""
    text = _ANCHOR_OR_REFERENCE.sub(lambda sign: _reference(sign[0]), markdown)
    return "".join(sign if printable(sign) == sign else _reference(sign) for sign in text)


def _reference(sign: str) -> str:
    return f"&#{ord(sign):03};"
