"""Writes what a reader typed as Markdown, and reads it back to the character.

Their lists, quotations, code, maths, links and emphasis around whole words stay Markdown. All else
that a viewer would act on or hide is escaped: a tag, a heading, the stars of 2*n*d.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from paperread.model.markdown import escape_inline, escape_opening, unescape
from paperread.model.text import printable

TAB_WIDTH = 4
# At a line's start it shows as nothing, and keeps the line from being anything but text.
GUARD = "&#32;"
_HARD_BREAK = "  "  # at a line's end, without which a viewer joins it to the next

_FENCE = (
    r"(?P<indent> {0,3})(?P<fence>`{3,}+|^~{3,}+)[^`\n]*\n"
    r"(?:(?!(?P=indent)[ \t]{0,3}(?P=fence)[`~]*[ \t]*$)(?:(?P=indent).*| *)\n)*+"
    r"(?P=indent)(?P=fence)[ \t]*"
)
_LIKE_A_CLOSER = r"(?<=[^\n]\n) *\$\$[ \t]*\n[ \t]*\n"  # below text, and above a blank line
_DISPLAY = rf"(?!{_LIKE_A_CLOSER}) {{0,3}}\$\$(?:(?!\$\$|~~~)[^`])++\$\$[ \t]*"
_STRETCH = re.compile(rf"^(?:(?P<code>{_FENCE})|(?P<maths>{_DISPLAY})|.*)$", re.MULTILINE)

_MARKERS = re.compile(r"[ \t]*(?:(?:[-*+]|\d{1,9}[.)]) +(?:\[[ xX]\] +)?(?=\S)|>(?: +|$))*[ \t]*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")
_INDENTED_AS_CODE = re.compile(r"(?: {4}| {0,3}\t)(?!\s*(?:[-*+]|\d+[.)]) )")

_CODE = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
_PRICE = r"(?<=[A-Za-z])\$\d|\$\d[^$\\^_=]*? [a-z]{2,}\b[^$\\^_=]*\$"  # US$5, and $5 or 10$
_VARIABLES = r"\$(?:[^$\\]*[-/:;,.=_\"]|[A-Z_]{3,})\$[A-Za-z_{(]"  # of a shell: $HOME/$USER
_MATHS = (
    rf"(?P<maths>(?<![\d$])(?!{_PRICE}|{_VARIABLES})(?P<dollars>\$\$?)"
    r"(?!\s)(?:\\.|[^\\$`])++(?<!\s)(?P=dollars)(?![\d$]))"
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

# A line of maths that is blank, or opens a list or the like, would end it. So {} goes before it.
_ENDS_PARAGRAPH = r"(?=(?:\{\})*(?:(?:[-+*]|\d+[.)])\s|[>#]|[-=_*|: \t]*\n))"

# Code has no escapes. So a reference stands for the sign that opens an anchor or a reference.
_ANCHOR_OR_REFERENCE = re.compile(r"<(?=!--\s*(?:step|ask|part|line):)|&(?=#\d{2,7};)")
_REFERENCE = re.compile(r"&#(\d{3}|8\d{3}|65279);")


class Stretch(NamedTuple):
    kind: Literal["line", "code", "maths"]
    text: str  # of code and maths, with the signs that enclose them

    @property
    def inside(self) -> str:
        """Code without its fences, or a formula without its dollars."""
        if self.kind == "code":
            return "\n".join(self.text.split("\n")[1:-1])
        return self.text.strip()[2:-2].strip()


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
    pieces: list[str] = []
    for is_text, run in groupby(stretches(typed), _is_text):
        if is_text:
            pieces += _paragraph([text for _, text in run])
        else:
            written = (_maths(text) if kind == "maths" else text for kind, text in run)
            pieces += map(_with_references, written)
    return "\n".join(pieces)


def from_markdown(markdown: str) -> str:
    """Give what was typed, whether `to_markdown` wrote it or the reader did in an editor."""
    unguarded = re.sub(f"(?m)^{GUARD}", "", markdown)
    pieces = []
    for stretch in stretches(_REFERENCE.sub(lambda found: chr(int(found[1])), unguarded)):
        if _is_text(stretch):
            pieces.append(_WRITTEN.sub(_as_typed, stretch.text.removesuffix(_HARD_BREAK)))
        else:
            pieces.append(_typed_maths(stretch.text) if stretch.kind == "maths" else stretch.text)
    return tidied("\n".join(pieces))


def indent_and_words(line: str) -> tuple[int, str]:
    """Give a line's indent in spaces, and the rest of it."""
    spaced = line.expandtabs(TAB_WIDTH)
    words = spaced.lstrip(" ")
    return len(spaced) - len(words), words.rstrip()


def without_markers(line: str) -> str:
    """Give a line without what makes it an item, a quotation or a heading."""
    return re.sub(r"^#{1,6} +", "", _MARKERS.sub("", line, count=1))


def _is_text(stretch: Stretch) -> bool:
    return stretch.kind == "line" and bool(stretch.text.strip())


def _paragraph(lines: list[str]) -> Iterator[str]:
    """Write lines that no blank line parts. They may begin as indented code."""
    is_table, is_code = _is_table(lines), True
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        written, guard = _line(line), ""
        if number and _is_table_rule(line) and not _is_table(lines[number - 1 :]):
            written = written.replace("|", r"\|", 1)  # as text, it loses no cell
        is_code = is_code and bool(_INDENTED_AS_CODE.match(line))
        if is_code and written != line:  # its escapes would show
            is_code, guard = False, GUARD
        stands_alone = is_code or (is_table and "|" in line) or _are_blocks(line, following)
        # Spaces that were typed there get a break too, since reading takes one away.
        has_break = (following and not stands_alone) or line.endswith(_HARD_BREAK)
        yield guard + _with_references(written) + (_HARD_BREAK if has_break else "")


def _are_blocks(line: str, following: str) -> bool:
    """Whether each is an item or a quotation of its own."""
    first, second = (_markers(text).strip() for text in (line, following))
    is_one_quotation = first.startswith(">") and second.endswith(">")
    return bool(first and second) and not is_one_quotation


def _is_table(lines: list[str]) -> bool:
    """Whether they are a head, its rule, and rows that have no more cells than it."""
    if not lines[1:] or not _is_table_rule(lines[1]):
        return False
    head, rule, *rows = map(_cell_count, lines)
    return head == rule and all(row <= head for row in rows)


def _is_table_rule(line: str) -> bool:
    return bool(_TABLE_RULE.fullmatch(line.removeprefix(_markers(line))))


def _cell_count(row: str) -> int:
    return without_markers(row).strip().removeprefix("|").removesuffix("|").count("|") + 1


def _markers(line: str) -> str:
    return line.removesuffix(_MARKERS.sub("", line, count=1))


def _line(line: str) -> str:
    markers = _markers(line)
    rest = line.removeprefix(markers)
    pieces, done = [], 0
    for kept in _KEPT.finditer(rest):
        pieces.append(escape_inline(rest[done : kept.start()]))
        pieces.append(_maths(kept[0]) if kept["maths"] else kept[0])
        done = kept.end()
    written = "".join([*pieces, escape_inline(rest[done:])])
    opened = written if rest[:1].isdecimal() else escape_opening(written)
    return markers + opened


def _as_typed(found: re.Match[str]) -> str:
    if found["escaped"]:
        return unescape(found[0])
    return _typed_maths(found[0]) if found["maths"] else found[0]


def _maths(typed: str) -> str:
    unbroken = re.sub(rf"(\n[ \t]*+){_ENDS_PARAGRAPH}", r"\1{}", typed)
    return re.sub(f"<{_TAG_NAME}", "<{}", unbroken)


def _typed_maths(written: str) -> str:
    unbroken = re.sub(rf"<\{{\}}{_TAG_NAME}", "<", written)
    return re.sub(rf"(\n[ \t]*)\{{\}}{_ENDS_PARAGRAPH}", r"\1", unbroken)


def _with_references(markdown: str) -> str:
    """Write by its number each sign that the notes or a terminal would obey."""
    text = _ANCHOR_OR_REFERENCE.sub(lambda sign: _reference(sign[0]), markdown)
    return "".join(sign if printable(sign) == sign else _reference(sign) for sign in text)


def _reference(sign: str) -> str:
    return f"&#{ord(sign):03};"
