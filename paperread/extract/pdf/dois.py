"""Reads the DOI that a title page prints. One that may go on in the next line is no DOI.

Half a DOI looks like a whole one, and may even be another work's.
"""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from paperread.extract.hyphens import BREAK
from paperread.extract.pdf.page import Page, TextLine

_LEAD = r"(?:\bdoi:? ?|doi\.org/|Digital Object Identifier )"
_PIECE = r"(?:[^\s,;]|;(?=2-))+"  # Wiley's older DOIs end in such as ";2-E"
_DOI = re.compile(rf"(?i){_LEAD}(10\.\d{{4,9}}/{_PIECE})")
_START = re.compile(rf"(?i){_LEAD}(?=10\.|$)({_PIECE}|)")
_OPEN_END = re.compile(r"(?:^|[-/_(:<]|^10\.\d*)$")
_TAIL = re.compile(r"(?=\S*\d)[\w./()<>:;-]+")
_ISSN = re.compile(r"\d{4}-\d{3}[\dX]\b")  # with which publishers begin the line below
_OF_A_TEMPLATE = re.compile(r"(?i)10\.1145/(?:1122445\.1122456|1235|[nx.]+)")  # ACM's
_MOST_LINES = 4
_SAME_SIZE_PT = 0.5


def printed_doi(lines: Iterable[TextLine], pages: Sequence[Page], stated: list[str]) -> str | None:
    """The first DOI in these lines of the pages, or else in `stated`, the PDF's metadata."""
    in_metadata = _dois_in(stated)
    known = _dois_in(unquote(link) for page in pages for link in page.links) + in_metadata
    for line in lines:
        if start := _START.search(line.text):
            page = next(page for page in pages if page.number == line.page)
            below = _lines_below(line, page)
            printed = line.text[start.start(1) :] + "".join(other.text for other in below)
            spelled = [doi for doi in known if _is_whole(doi) and _is_spelled(doi, printed)]
            read = _read_on(start[1], line.text[start.end() :], [line, *below])
            if doi := max([*spelled, read or ""], key=len):
                return None if _OF_A_TEMPLATE.fullmatch(doi) else doi
    return next(filter(_is_whole, in_metadata), None)


def _dois_in(texts: Iterable[str]) -> list[str]:
    return [found[1].rstrip(".") for found in map(_DOI.search, texts) if found]


def _lines_below(line: TextLine, page: Page) -> list[TextLine]:
    """Those that may be of its paragraph."""
    lines = [line]
    for other in sorted(page.lines, key=lambda other: other.y):
        if other.follows(lines[-1]) and abs(other.size - line.size) < _SAME_SIZE_PT:
            lines.append(other)
    return lines[1:_MOST_LINES]


def _is_spelled(doi: str, printed: str) -> bool:
    """Whether the print begins with the DOI, apart from spaces and hyphens."""
    wanted, shown = (re.sub(rf"[\s{BREAK}-]", "", text).lower() for text in (doi, printed))
    return shown.startswith(wanted)


def _is_whole(doi: str) -> bool:
    is_closed = not _OPEN_END.search(doi) and doi.count("(") <= doi.count(")")
    return is_closed and bool(re.fullmatch(r"10\.\d{4,9}/.+", doi))


def _read_on(doi: str, after: str, lines: list[TextLine]) -> str | None:
    """The DOI that begins so in the first line, where `after` follows it. None if in doubt."""
    doi = doi.replace(BREAK, "-")
    line, *below = lines
    if after.strip() or not below:
        is_spaced_out = re.match(r" [-/._]\w", after)
        return doi.rstrip(".") if _is_whole(doi) and not is_spaced_out else None
    text = below[0].text
    piece = re.match(_PIECE, text)
    tail = piece[0] if piece and _TAIL.fullmatch(piece[0].replace(BREAK, "-")) else ""
    is_alone = bool(tail) and not text[len(tail) :].strip()
    if not _is_whole(doi):
        may_be_hyphenated = re.search(r"[a-z]{2}-$", doi) and tail[:1].isalpha()
        goes_on = tail and not may_be_hyphenated
    elif doi.endswith(".") and is_alone and not _ISSN.match(tail):
        goes_on = True
    else:
        could_go_on = is_alone or (tail and (line.full or doi.endswith(".")))
        return None if could_go_on and not _ISSN.match(tail) else doi.rstrip(".")
    return _read_on(doi + tail, text[len(tail) :], below) if goes_on else None
