"""Reads the title and the names of the authors off a first page."""

import re
from collections import Counter

from paperread.extract.hyphens import BREAK
from paperread.extract.pdf.joining import Joiner
from paperread.extract.pdf.lines import make_line
from paperread.extract.pdf.page import Page, TextLine, TextRun, overlap
from paperread.model.notation import END, SUP, plain_unicode, skeleton

_NOT_TITLE = re.compile(
    r"(?i)arxiv:|preprint|^(published|accepted|submitted|under review|prepared for"
    r"|to appear|draft)\b"
    r"|^(journal|proceedings) of|\bvol(ume|\.) ?\d|^(research|review|original)? ?(article|paper)$"
)
_NOT_NAME = re.compile(
    r"(?i)univ|institu|depart|dept|laborator|\blabs?\b|school|college|cent(er|re)\b|research|academy"
    r"|facult|corporat|\b(inc|ltd|gmbh|ai|usa|uk|ieee|acm|cnrs|mit|team|group|abstract|member|fellow"
    r"|google|microsoft|facebook|meta|deepmind|openai|amazon|nvidia|brain|states|kingdom|street|road"
    r"|dated|received|equal|author|e-?mail|introduction|of|for|the|with|from|via|to)\b|science|physics|engineering"
    r"|technolog|mathemati|@|\d"
)
_PARTICLES = frozenset(
    "van von de der den del della di da das dos du la le ten ter y bin al el".split()
)
_MEMBERSHIP = re.compile(r"(?i)\b((senior|student|life|graduate) )*(member|fellow),? IEEE")
_MARKS = re.compile(f"{SUP}[^{END}]*{END}|[∗*†‡§¶⋆♯♭♮♠♣♦♢♡♥✉]|\\([^)]*\\)")


def title_and_authors(pages: list[Page], abstract: str) -> tuple[str | None, list[str]]:
    page, joiner = pages[0], Joiner(pages)
    lines = sorted(
        (a for a in page.lines if a.words or a.gap > 1), key=lambda a: (round(a.y / 3), a.x0)
    )
    start = skeleton(abstract)[:25]
    echoes = [a for a in lines if start and start in skeleton(a.text)]
    # An abstract often begins with words of the title, which is set larger.
    ends = [a.y for a in sorted(echoes, key=lambda a: (round(_height(a)), a.font.bold))[:1]]
    ends += [a.y for a in lines if a.text.lower() == "abstract"]
    limit = min(ends, default=0.6 * page.height)
    lines = [line for line in lines if line.y < limit - 2]
    own = _title_lines(lines)
    if not own:
        return None, []
    title = plain_unicode(re.sub(f"{SUP}[∗*†‡⋆,]+{END}|[∗*†‡⋆]$", "", joiner.lines(own)))
    title = title.removesuffix(".") if title.count(".") == 1 else title
    if sum(map(str.isupper, title)) > 8 * sum(map(str.islower, title)) and " " in title:
        title = _recased(title, " ".join(line.text for p in pages for line in p.lines))
    return title, _authors([line for line in lines if line.y > own[-1].y + 2], joiner)


def _height(line: TextLine) -> float:
    """The size of its capitals, where the other letters are small capitals."""
    return max((run.size for run in line.runs if run.text[:1].isalpha()), default=line.size)


def _title_lines(lines: list[TextLine]) -> list[TextLine]:
    options = [a for a in lines if a.words and len(a.text) > 3 and not _NOT_TITLE.search(a.text)]
    if not options:
        return []
    # The AMS classes set the title in bold at the size of the text.
    weights = [round(_height(a) + 2.2 * a.font.bold * (a.kind != "furniture")) for a in options]
    most = max(weights)
    blocks = [
        _block(a, lines) for a, weight in zip(options, weights, strict=True) if weight == most
    ]
    # A journal's name may stand above the title, and be as large.
    return next((block for block in blocks if not _names_a_journal(block, lines)), blocks[0])


def _block(first: TextLine, lines: list[TextLine]) -> list[TextLine]:
    own = [first]
    for line in lines[lines.index(first) + 1 :]:
        alike = abs(_height(line) - _height(first)) < 0.6 and line.font.bold == first.font.bold
        if not alike and overlap(line, first) < 0:  # in a margin beside it
            continue
        if not alike or line.y - own[-1].y > 2.1 * _height(first) or len(own) == 5:
            break
        own.append(line)
    return own


def _names_a_journal(block: list[TextLine], lines: list[TextLine]) -> bool:
    """Whether another line cites it with a volume, as in "Bucket Letters 12 (2017)"."""
    cited = re.compile(rf"{re.escape(block[0].text)},? \d")
    return len(block) == 1 and any(cited.match(line.text) for line in lines)


def _recased(title: str, text: str) -> str:
    """Give each word of a title in capitals the case that the text gives it."""
    spellings = Counter(re.findall(r"(?<=[a-z,] |[a-z]-)[^\W\d_]+", text))

    def usual(word: re.Match[str]) -> str:
        seen = [spelling for spelling in spellings if spelling.upper() == word[0]]
        return max(seen, key=spellings.__getitem__, default=word[0].lower())

    title = re.sub(r"[^\W\d_]+", usual, title)
    return re.sub(r"(?:^|(?<=: ))[a-z](?![A-Z])", lambda letter: letter[0].upper(), title)


def _authors(lines: list[TextLine], joiner: Joiner) -> list[str]:
    """The names that are set like the first one. Affiliations are set otherwise, or say so."""
    names: list[str] = []
    style: TextLine | None = None
    pending = ""
    for line in lines:
        for cell in _cells(line):
            if style and (cell.font != style.font or abs(_height(cell) - _height(style)) > 0.4):
                continue
            text = pending + _MARKS.sub(",", joiner.line(cell))
            found, pending = _names_in(text)
            raised = cell.runs[0].size < 0.85 * cell.size and len(found) < 2
            if found and not (raised and names):
                style = style or cell
                names += found
    return list(dict.fromkeys(names))


def _names_in(text: str) -> tuple[list[str], str]:
    """The names in a list, and the start of one that the end of the line has cut."""
    broken = text.endswith(BREAK)
    text = _MEMBERSHIP.sub("", plain_unicode(text))
    parts = [part.strip() for part in re.split(r"[,;·•&]|(?i:\band\b|^by\b)", text)]
    pending = ""
    if len(parts) > 2 and parts[-1] and (broken or " " not in parts[-1]):
        pending = parts.pop() + " " * (not broken)
    found = [part for part in parts if _is_name(part)]
    capitals = [name for name in found if name.isupper()]
    if capitals and not text.isupper():
        found = capitals  # "ADA EXAMPLE, Bucket Works, Norway"
    elif len(found) < 3 and any(map(_NOT_NAME.search, parts)):
        return [], ""
    return [name.title() if name.isupper() else name for name in found], pending * (len(found) > 1)


def _cells(line: TextLine) -> list[TextLine]:
    cells: list[list[TextRun]] = []
    for run in line.runs:
        if not cells or run.x0 - cells[-1][-1].x1 > 0.7 * line.size:
            cells.append([])
        cells[-1].append(run)
    return [make_line(runs, line.page) for runs in cells]


def _is_name(text: str) -> bool:
    words = text.split()
    shaped = all(
        word in _PARTICLES
        or (
            (word[0].isupper() or (word[-1] == "." and word != words[-1]))
            and re.fullmatch(r"[\w.’'‐-]+", word)
        )
        for word in words
    )
    return 2 <= len(words) <= 5 and shaped and not _NOT_NAME.search(text)
