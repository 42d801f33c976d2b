"""Says which paper a PDF is, from its first page."""

import re
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path

from paperread.extract.pdf.document import read_pages
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.lines import build_pages, has_text
from paperread.extract.pdf.page import Page
from paperread.extract.pdf.reading import Reading
from paperread.extract.pdf.titlepage import title_and_authors
from paperread.extract.watchdog import attempt
from paperread.model.notation import plain_unicode

_STAMP = re.compile(
    r"arXiv:\s*(?P<id>(?:[a-z-]+(?:\.[A-Z]{2})?/(?=\d{7}))?(?P<year>\d\d)\d\d(?:\.\d{4,5}|\d{3}))"
    r"(?:v(?P<version>\d+))?\s+(?:\[(?P<category>[\w.-]+)\]\s+)?\d{1,2}\s+[A-Z][a-z]{2}\s+\d{4}"
)
_DOI = re.compile(r"(?i)(?:\bdoi:? ?|doi\.org/|Digital Object Identifier )(10\.\d{4,9}/[^\s,;]+)")
_DATED = re.compile(
    r"(?i:©|copyright|published|accepted|dated|proceedings|conference|\bvol\b).{0,80}?\b((?:19|20)\d\d)\b"
)
_FIRST_PAGES = 3


@dataclass(frozen=True)
class Front:
    pages: int | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    abstract: str | None = None
    year: int | None = None
    arxiv_id: str | None = None
    version: int | None = None
    category: str | None = None
    doi: str | None = None
    problem: str | None = None  # one sentence; `pages` is None too if the file did not open


def read_front(pdf: Path) -> Front:
    """What the first page says. The arXiv id comes only from the stamp in its margin."""
    with Engine(pdf) as engine:
        try:
            reading = Reading(engine, _FIRST_PAGES)
        except UnreadableError as error:
            return Front(problem=f"The PDF {error}.")
        marks = reading.marks([])
    front, problems, margin = Front(pages=reading.count), list[str](), ""
    with attempt("The first page", problems):
        pages = build_pages(marks)
        margin = pages[0].sideways if pages else ""
        if has_text(pages):
            front = _printed(front, pages)
        else:
            problems.append("The PDF holds no readable text. It may be a scan.")
    front = replace(front, problem=problems[0] if problems else None)
    stamp = _STAMP.search(margin)
    if not stamp:
        return front
    year = int(stamp["year"])
    archive = stamp["id"].rpartition("/")[0] or None
    return replace(
        front,
        arxiv_id=re.sub(r"\.[A-Z]{2}/", "/", stamp["id"]),
        version=int(stamp["version"]) if stamp["version"] else None,
        category=stamp["category"] or archive,
        year=year + (1900 if year > 90 else 2000),
    )


def _printed(front: Front, pages: list[Page]) -> Front:
    # A stray footnote or the arXiv stamp may have a page to itself.
    pages = list(dropwhile(lambda page: sum(line.words for line in page.lines) < 4, pages)) or pages
    draft = read_pages(pages, [])
    abstract = plain_unicode(" ".join(p.text for p in draft.paragraphs if p.kind == "abstract"))
    title, authors = title_and_authors(pages, abstract)
    # What the running text says of DOIs and dates is about other works.
    margins = [
        line.text
        for line in pages[0].lines
        if line.kind != "reference" and (line.kind != "prose" or line.y > 0.88 * pages[0].height)
    ]
    doi = next(filter(None, map(_DOI.search, margins)), None)
    dated = next(filter(None, map(_DATED.search, margins)), None)
    return replace(
        front,
        title=title,
        authors=tuple(authors),
        abstract=abstract or None,
        year=int(dated[1]) if dated else None,
        doi=doi[1].rstrip(".") if doi else None,
    )
