"""Reads the names of the authors under a title."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from paperread.extract.hyphens import BREAK
from paperread.extract.pdf.fonts import ACCENTS
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.page import TextLine, TextRun
from paperread.model.notation import END, SUB, SUP, plain_unicode

_NOT_NAME = re.compile(
    r"(?i)univ|institu|d[eé]part|dipart|dept|laborat|\blabs?\b|school|h[oö]gskol|hochschul|college"
    r"|cent(er|re|ro)\b|research|academy|fa[ck]ult|corporat|\b(inc|ltd|gmbh|(?-i:AI)|usa|uk|ieee|acm|cnrs"
    r"|mit|inria|team|group|project|abstract|member|fellow|google|microsoft|facebook|meta|deepmind"
    r"|openai|amazon|nvidia|brain|states|kingdom|street|road|dated|received|published|equal|author"
    r"|editor|e-?mail|introduction|report|series|thesis|paper|article|draft|version|edition|journal"
    r"|preprint|china|partial|memory|memoriam|of|for|the|with|from|via|to|on"
    r"|(?-i:in|IN)|(?<=\w )in)\b|science|physics|engineering|technolog|mathemati|@|\d"
)
_PARTICLES = frozenset(
    "van von de der den del della di da das dos du la le ten ter y bin al el zu".split()
)
_AND = r"and|und|et|och|og|en|e"  # Spanish "y" is as often a part of a name
_BETWEEN_NAMES = re.compile(rf"[,;·•&|]|\b(?:{_AND}|AND|UND)\b(?![.'’-])|^(?i:by|von|par|por)\b:?")
_GOES_ON = re.compile(rf"[, ]*(?:{_AND}|&) ")
_Y_BETWEEN_NAMES = re.compile(r"^(\S+ \S+(?: \S+)?) y (\S+ \S+)")
_MEMBERSHIP = re.compile(
    r"(?i)\b((associate|senior|student|life|graduate) )*(member|fellow),? IEEE"
)
_MARKS = re.compile(
    f"[{SUP}{SUB}][^{END}]*{END}|[∗*†‡§¶⋆♯♭♮♠♣♦♢♡♥✉]|\\([^)]*\\)|<[^>]*>|(?<=[a-z]{{2}})\\d\\b"
)
_NICKNAME = re.compile(r"((?:^|, |and )\w+) \([A-Z][a-z]+\)(?= [A-Z])")
_CEDILLA = re.compile("(?<=[cstCST])¸(?![cstCST])")
_DEGREES = re.compile(r"^(?:(?:Prof|Dr)\.? )+")
_CELL_GAP_EM = 0.7
_WIDE_SPACE_EM = 0.4
_SAME_SIZE_PT = 0.4
_SAME_ROW_PT = 2
_RAISED_RATIO = 0.85
_MOST_WORDS = 5


class Byline(NamedTuple):
    names: list[str]
    first_line: TextLine | None
    unread: str | None = None  # words that stand among the names, and may be one


def letter_height(line: TextLine) -> float:
    """The size of its capitals, where the other letters are small capitals."""
    return max((run.size for run in line.runs if run.text[:1].isalpha()), default=line.size)


def with_accents(lines: list[TextLine]) -> list[TextLine]:
    """Put each accent that was drawn after its letter on that letter."""
    accents = [run for line in lines for run in line.runs if run.text in ACCENTS]
    mended = []
    for line in lines:
        runs = [_with_cedillas(run) for run in line.runs if run.text not in ACCENTS]
        for accent in accents:
            runs = [_accented(run, accent) for run in runs]
        if runs:
            mended.append(line if runs == line.runs else make_line(runs, line.page))
            mended[-1].kind = line.kind
    return mended


def _with_cedillas(run: TextRun) -> TextRun:
    text = _CEDILLA.sub(ACCENTS["¸"], run.text)
    return run if text == run.text else replace(run, text=text)


def _accented(run: TextRun, accent: TextRun) -> TextRun:
    middle = (accent.x0 + accent.x1) / 2
    if not run.x0 < middle < run.x1 or not -_SAME_ROW_PT < run.y - accent.y < run.size / 2:
        return run
    for at, letter in enumerate(run.text):
        left, right = run.reach(at, at + 1)
        if letter.isalpha() and left <= middle <= right:
            accented = letter.replace("ı", "i") + ACCENTS[accent.text]
            text = run.text[:at] + accented + run.text[at + 1 :]
            # pdfium sees a space where the accent was taken out of the word.
            return replace(run, text=text, spaced=run.spaced and (at > 0 or letter.isupper()))
    return run


def read_byline(lines: list[TextLine], joiner: Joiner) -> Byline:
    """The names that are set like the first one. Affiliations are set otherwise, or say so."""
    names: list[str] = []
    style = first_line = None
    pending, lists_places = "", False
    unread: list[tuple[float, str]] = []
    rows: list[float] = []
    for line in lines:
        for cell in _cells(line):
            if style and not _is_set_like(cell, style):
                continue
            text = pending + _MARKS.sub(",", _NICKNAME.sub(r"\1", joiner.line(cell)))
            found, pending = _names_in(text)
            if not found and (not names or lists_places):
                found = _name_before_place(text)
                lists_places = lists_places or bool(found)
            is_raised = cell.runs[0].size < _RAISED_RATIO * cell.size and len(found) < 2
            if found and not (is_raised and names and not _GOES_ON.match(text)):
                style, first_line = style or cell, first_line or line
                names += found
                rows.append(line.y)
            unread += [(line.y, part) for part in _parts(text) if _is_spoilt_name(part)]
    among = (part for y, part in unread if any(abs(y - row) < _SAME_ROW_PT for row in rows))
    return Byline(list(dict.fromkeys(names)), first_line, next(among, None))


def _is_spoilt_name(text: str) -> bool:
    return " " in text and text[0].isupper() and not is_name(text) and not _NOT_NAME.search(text)


def is_name(text: str) -> bool:
    words = text.split()
    shaped = all(
        word in _PARTICLES
        or (
            (word[0].isupper() or (word[-1] == "." and word != words[-1]))
            and re.fullmatch(r"[\w.’'‐-]+", word)
        )
        for word in words
    )
    return 2 <= len(words) <= _MOST_WORDS and shaped and not _NOT_NAME.search(text)


def _is_set_like(cell: TextLine, style: TextLine) -> bool:
    is_same_size = abs(letter_height(cell) - letter_height(style)) <= _SAME_SIZE_PT
    return cell.font == style.font and is_same_size


def _parts(text: str) -> list[str]:
    text = _Y_BETWEEN_NAMES.sub(r"\1, \2", _MEMBERSHIP.sub("", plain_unicode(text)))
    return [_DEGREES.sub("", part.strip()) for part in _BETWEEN_NAMES.split(text)]


def _names_in(text: str) -> tuple[list[str], str]:
    """The names in a list, and the start of one that the end of the line has cut."""
    is_broken, parts, pending = text.endswith(BREAK), _parts(text), ""
    if len(parts) > 2 and parts[-1] and (is_broken or " " not in parts[-1]):
        pending = parts.pop() + ("" if is_broken else " ")
    found = [part for part in parts if is_name(part)]
    capitals = [name for name in found if name.isupper()]
    if capitals and not text.isupper():
        found = capitals  # "ADA EXAMPLE, Bucket Works, Norway"
    elif len(found) < 3 and any(map(_NOT_NAME.search, parts)):
        return [], ""
    return [_recased(name) for name in found], pending if len(found) > 1 else ""


def _name_before_place(text: str) -> list[str]:
    """As in "Ada Example, University of Buckets, Norway"."""
    name, *place = _parts(text)
    return [_recased(name)] if place and is_name(name) else []


def _recased(name: str) -> str:
    return re.sub(
        r"\b[^\W\d_]{3,}\b",
        lambda w: w[0].title() if w[0].isupper() else w[0],
        name.title() if name.isupper() else name,
    )


def _at_gaps(run: TextRun) -> list[TextRun]:
    """Names may be parted by nothing but a wider space."""
    gaps, words = run.jumps(_WIDE_SPACE_EM * run.size), run.text.split()
    if not gaps or 2 * (len(gaps) + 1) > len(words) or _BETWEEN_NAMES.search(run.text):
        return [run]
    return [piece for ends in pairwise([0, *gaps, len(run.text)]) for piece in run.cut(*ends)]


def _cells(line: TextLine) -> list[TextLine]:
    cells: list[list[TextRun]] = []
    for run in line.runs:
        first, *others = _at_gaps(run)
        if not cells or run.x0 - cells[-1][-1].x1 > _CELL_GAP_EM * line.size:
            cells.append([])
        cells[-1].append(first)
        cells += [[other] for other in others]
    return [make_line(runs, line.page) for runs in cells]
