"""Parses Semantic Scholar's paper objects, in which any field may be null or ""."""

import html
import re
from dataclasses import dataclass
from typing import Any

from paperread.model import identifiers
from paperread.model.paper import Paper, Publication
from paperread.model.venues import is_preprint_doi, is_venue
from paperread.services.scholar_years import year_published
from paperread.services.values import integer, items, mapping, text

_MEETING = re.compile(r"conference|proceedings|symposium|workshop|meeting", re.IGNORECASE)


@dataclass(frozen=True)
class ScholarRecord:
    paper: Paper  # its id is the arXiv id, else the DOI, else ""
    open_copy: str | None = None  # a link to a PDF


def parse_record(value: Any, asked: str = "") -> ScholarRecord | None:
    """Return the record. Under a DOI that was `asked` for, its year is that of the venue."""
    record = mapping(value)
    if not record:
        return None
    ids = mapping(record.get("externalIds"))
    doi = identifiers.parse_doi(text(ids.get("DOI")) or "")
    arxiv = identifiers.parse_arxiv(text(ids.get("ArXiv")) or text(ids.get("DOI")) or "")
    names = (text(mapping(author).get("name")) for author in items(record.get("authors")))
    is_on_arxiv = bool(arxiv or identifiers.parse_arxiv(asked))
    publication = _publication(record, doi.id if doi else None, is_on_arxiv)
    year = publication.year if publication and identifiers.is_doi(asked) else record.get("year")
    paper = Paper(
        id=name.id if (name := arxiv or doi) else "",
        title=text(record.get("title")) or "",
        authors=tuple(filter(None, names)),
        abstract=text(record.get("abstract")),
        year=integer(year),
        arxiv_id=arxiv.id if arxiv else None,
        doi=doi.id if doi else None,
        publication=publication,
        citation_count=integer(record.get("citationCount")),
    )
    return ScholarRecord(paper, text(mapping(record.get("openAccessPdf")).get("url")))


def _publication(record: dict[str, Any], doi: str | None, is_on_arxiv: bool) -> Publication | None:
    """A preprint has the venue "arXiv.org" and the type JournalArticle, so the venue decides."""
    if doi and is_preprint_doi(doi) and not is_on_arxiv:  # the DOI and the year are the preprint's
        return None
    journal, place = mapping(record.get("journal")), mapping(record.get("publicationVenue"))
    if (name := text(journal.get("name"))) and not is_venue(name):
        journal = {}  # its volume is "abs/…"
    names = (text(place.get("name")), text(record.get("venue")), text(journal.get("name")))
    if not (venue := next((name for name in names if is_venue(name)), None)):
        return None
    if place.get("type") in ("conference", "journal"):
        is_meeting = place["type"] == "conference"
    else:
        types = items(record.get("publicationTypes"))
        is_meeting = "Conference" in types or bool(_MEETING.search(venue))
        is_meeting = is_meeting or not (journal.get("name") or journal.get("volume"))
    year, year_source = year_published(record, is_meeting, is_on_arxiv)
    return Publication(
        kind="inproceedings" if is_meeting else "article",
        venue=html.unescape(venue),
        year=year,
        volume=text(journal.get("volume")),
        pages=text(journal.get("pages")),
        doi=doi,
        year_source=year_source,
    )
