"""Parses Semantic Scholar's paper objects, in which any field may be null or ""."""

import re
from dataclasses import dataclass
from typing import Any

from paperread.model import identifiers
from paperread.model.paper import Paper, Publication
from paperread.services.values import integer, items, mapping, text

_NO_VENUE = re.compile(r"\b(?:arxiv|corr|biorxiv|medrxiv|ssrn|research square)\b", re.IGNORECASE)
_MEETING = re.compile(r"conference|proceedings|symposium|workshop|meeting", re.IGNORECASE)


@dataclass(frozen=True)
class ScholarRecord:
    paper: Paper  # its id is the arXiv id, else the DOI, else ""
    influential_citations: int | None = None


def parse_record(value: Any) -> ScholarRecord | None:
    record = mapping(value)
    if not record:
        return None
    ids = mapping(record.get("externalIds"))
    doi = identifiers.parse_doi(text(ids.get("DOI")) or "")
    arxiv = identifiers.parse_arxiv(text(ids.get("ArXiv")) or text(ids.get("DOI")) or "")
    names = (text(mapping(author).get("name")) for author in items(record.get("authors")))
    paper = Paper(
        id=name.id if (name := arxiv or doi) else "",
        title=text(record.get("title")) or "",
        authors=tuple(filter(None, names)),
        abstract=text(record.get("abstract")),
        year=integer(record.get("year")),
        arxiv_id=arxiv.id if arxiv else None,
        doi=doi.id if doi else None,
        publication=_publication(record, doi.id if doi else None),
        citation_count=integer(record.get("citationCount")),
    )
    return ScholarRecord(paper, integer(record.get("influentialCitationCount")))


def _publication(record: dict[str, Any], doi: str | None) -> Publication | None:
    """A preprint has the venue "arXiv.org" and the type JournalArticle, so the venue decides."""
    journal, place = mapping(record.get("journal")), mapping(record.get("publicationVenue"))
    if _NO_VENUE.search(text(journal.get("name")) or ""):
        journal = {}  # its volume is "abs/…"
    names = (text(place.get("name")), text(record.get("venue")), text(journal.get("name")))
    if not (venue := next((name for name in names if name and not _NO_VENUE.search(name)), None)):
        return None
    if place.get("type") in ("conference", "journal"):
        is_meeting = place["type"] == "conference"
    else:
        types = items(record.get("publicationTypes"))
        is_meeting = "Conference" in types or bool(_MEETING.search(venue))
        is_meeting = is_meeting or not (journal.get("name") or journal.get("volume"))
    return Publication(
        kind="inproceedings" if is_meeting else "article",
        venue=venue,
        year=integer(record.get("year")),
        volume=text(journal.get("volume")),
        pages=text(journal.get("pages")),
        doi=doi,
    )
