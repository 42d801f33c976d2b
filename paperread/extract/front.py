"""Says which paper a PDF is, from its first pages and its metadata."""

import re
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from paperread.extract.pdf.bylines import is_name
from paperread.extract.pdf.document import read_pages
from paperread.extract.pdf.dois import printed_doi
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.glyphs import is_garbled
from paperread.extract.pdf.imprints import read_imprint
from paperread.extract.pdf.lines import build_pages, has_text
from paperread.extract.pdf.page import Page
from paperread.extract.pdf.reading import Reading
from paperread.extract.pdf.titlepage import TitlePage, read_title_page
from paperread.extract.watchdog import attempt
from paperread.model.notation import plain_unicode, skeleton
from paperread.model.paper import Publication

_STAMP = re.compile(
    r"arXiv:\s*(?P<id>(?:[a-z-]+(?:\.[A-Z]{2})?/(?=\d{7}))?(?P<year>\d\d)\d\d(?:\.\d{4,5}|\d{3}))"
    r"(?:v(?P<version>\d+))?\s+(?:\[(?P<category>[\w.-]+)\]\s+)?\d{1,2}\s+[A-Z][a-z]{2}\s+\d{4}"
)
_DATE = re.compile(
    r"(?i)(?:\w+ edition,? )?(?:\d\d?(?:\.|st|nd|rd|th)? )?"
    r"(?:(?:jan|f[eé][bv]|m[aä]r|a[pv]r|ma[yi]|ju[nli]|aug|sep"
    r"|o[ck]t|nov|d[eé][cz]|spring|summer|autumn|fall|winter)\w*\.?,? )?(?:\d\d?, )?((?:19|20)\d\d)"
    r"(?: edition)?"
)
_COVER = re.compile(
    r"(?i)to cite this|downloaded from|see discussions, stats|this is (the|an?) [\w' -]{0,40}"
    r"(manuscript|version|copy)|has made this article|citation for (the )?published|stable url"
    r"|terms (and conditions )?of use|please scroll down|general rights|institutional repository"
)
_FIRST_PAGES = 4
_FEWEST_WORDS = 4
_SPARSE_WORDS = 150  # a page with fewer may stand before the paper's own first one
_FOOT = 0.88  # of a page's height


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
    publication: Publication | None = None
    problem: str | None = None  # one sentence; `pages` is None too if the file did not open
    doubt: str | None = None  # why the title and the authors are only a guess, as a phrase


def read_front(pdf: Path) -> Front:
    """What the title page says. The arXiv id comes only from the stamp in its margin."""
    with Engine(pdf) as engine:
        try:
            reading = Reading(engine, _FIRST_PAGES)
        except UnreadableError as error:
            return Front(problem=f"The PDF {error}.")
        marks, metadata = reading.marks([]), engine.metadata()
    front, problems, margin = Front(pages=reading.count), list[str](), ""
    with attempt("The first page", problems):
        pages = build_pages(marks)
        margin = pages[0].sideways if pages else ""
        if has_text(pages):
            front = _printed(front, pages, metadata)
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
        publication=None,  # a preprint often bears the imprint of a meeting that it was meant for
    )


def _printed(front: Front, pages: list[Page], metadata: dict[str, str]) -> Front:
    # A stray footnote or the arXiv stamp may have a page to itself.
    pages = [page for page in pages if _words(page) >= _FEWEST_WORDS] or pages
    stated = " ".join(metadata.get("Title", "").split())
    start, read, abstract = _title_page(pages, stated)
    text = " ".join(line.text for page in pages for line in page.lines)
    doubt = "the PDF's fonts hide some of its letters" if is_garbled(text) else read.doubt
    # What the running text says of DOIs and dates is about other works.
    margins = [
        line
        for page in pages[: start + 1]
        for line in page.lines
        if line.kind != "reference"
        and (line.kind != "prose" or line.y > _FOOT * page.height or page is not pages[start])
    ]
    dates = [line.text for line in pages[0].lines if line.kind in ("loose", "heading", "prose")]
    dated = next(filter(None, map(_DATE.fullmatch, dates)), None)
    year, place = read_imprint(margins, metadata.get("Subject", ""), text)
    doi = printed_doi(margins, pages, [*metadata.values()])
    return replace(
        front,
        title=read.title,
        authors=read.authors,
        abstract=abstract or None,
        year=year or (int(dated[1]) if dated else None),
        doi=doi,
        publication=replace(place, doi=doi and doi.lower()) if place else None,
        doubt=doubt or _other_author(read, metadata.get("Author", ""), text),
    )


def _title_page(pages: list[Page], stated: str) -> tuple[int, TitlePage, str]:
    """Return the index of the paper's own title page, its reading, and the abstract."""

    def reading(start: int) -> tuple[int, TitlePage, str]:
        paragraphs = read_pages(deepcopy(pages[start:]) if start else pages, []).paragraphs
        abstract = plain_unicode(" ".join(p.text for p in paragraphs if p.kind == "abstract"))
        return start, read_title_page(pages[start], pages, abstract, stated), abstract

    texts = [" ".join(line.text for line in page.lines) for page in pages]
    covers = takewhile(
        lambda n: _COVER.search(texts[n]) or _words(pages[n]) < _SPARSE_WORDS, range(len(pages) - 1)
    )
    later = [reading(number + 1) for number in covers]
    first, is_cover = reading(0), bool(_COVER.search(texts[0]))
    for candidate in later:
        read = candidate[1]
        is_repeated = skeleton(read.title or "") in skeleton(texts[0])
        is_better = is_cover or first[1].doubt or not first[1].title
        is_sure = not read.doubt or (is_cover and is_repeated and read.authors)
        if read.title and is_sure and is_better and (is_repeated or read.has_abstract):
            return candidate
    if is_cover and not first[1].is_confirmed and not first[1].has_abstract:
        return 0, replace(first[1], doubt="the first page is a cover"), first[2]
    return first


def _words(page: Page) -> int:
    return sum(line.words for line in page.lines)


def _other_author(read: TitlePage, stated: str, text: str) -> str | None:
    """The metadata often names a typist. One who is printed but was not read is a warning sign."""
    name = re.split(r"[,;]| and ", stated)[0].strip()
    is_missed = skeleton(name) not in skeleton("".join(read.authors)) and is_name(name)
    return f"its metadata names {name} too" if is_missed and name in text else None
