"""Parses arXiv's Atom feeds, in the layouts from before and after late 2025."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.text import one_line

_CATEGORY = re.compile(r"[a-z]+(?:-[a-z]+)?(?:\.[A-Za-z-]+)?")


@dataclass(frozen=True)
class Feed:
    papers: tuple[Paper, ...] = ()
    total: int = 0
    error: str | None = None  # arXiv's own words, if it refused the query


def parse_feed(data: bytes) -> Feed:
    """Raises ValueError, with a phrase that says what came instead, if this is no whole feed."""
    import feedparser

    data = re.sub(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]", b"", data)  # XML forbids these
    # Given bytes, feedparser would first try them as a file name.
    parsed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    if not parsed.get("version", "").startswith("atom"):
        raise ValueError("sent a web page instead of data, as it does when it limits requests")
    if parsed.bozo and not data.rstrip().endswith(b"</feed>"):
        raise ValueError("sent a reply that was cut short")
    for entry in parsed.entries:
        if "/api/errors" in entry.get("id", ""):
            return Feed(error=one_line(entry.get("summary", "")) or "no reason given")
    papers = tuple(paper for entry in parsed.entries if (paper := _paper(entry)))
    total = str(parsed.feed.get("opensearch_totalresults", ""))
    return Feed(papers, int(total) if total.isdecimal() else len(papers))


def categories_among(terms: Iterable[str]) -> tuple[str, ...]:
    """Leave out such as MSC codes."""
    return tuple(dict.fromkeys(term for term in terms if _CATEGORY.fullmatch(term)))


def _paper(entry: Any) -> Paper | None:
    identifier = identifiers.parse_arxiv(entry.get("id", ""))
    if not identifier or not (title := one_line(entry.get("title", ""))):
        return None
    names = (one_line(author.get("name", "")) for author in entry.get("authors", ()))
    terms = [entry.get("arxiv_primary_category", {}), *entry.get("tags", ())]
    categories = (term.get("term") or "" for term in terms)
    year = re.match(r"\d{4}", entry.get("published", ""))  # of the first version
    dois = map(identifiers.parse_doi, entry.get("arxiv_doi", "").split())
    return Paper(
        id=identifier.id,
        arxiv_id=identifier.id,
        version=identifier.version,
        title=title,
        authors=tuple(name for name in names if re.search(r"[^\W_]", name)),
        abstract=one_line(entry.get("summary", "")) or None,
        year=int(year[0]) if year else None,
        categories=categories_among(categories),
        doi=next((doi.id for doi in dois if doi), None),
        comment=one_line(entry.get("arxiv_comment", "")) or None,
        journal_ref=one_line(entry.get("arxiv_journal_ref", "")) or None,
    )
