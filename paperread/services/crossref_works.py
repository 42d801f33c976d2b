"""Parses Crossref's work records."""

import re
from typing import Any

from paperread.model import identifiers
from paperread.model.paper import CROSSREF, Paper, Publication, with_subtitle
from paperread.model.venues import year_in_name
from paperread.services.markup import without_markup
from paperread.services.values import integer, items, mapping, text

_KINDS = {
    "journal-article": "article",
    "proceedings-article": "inproceedings",
    "book-chapter": "incollection",
    "book-section": "incollection",
    "book-part": "incollection",
    "book": "book",
    "monograph": "book",
    "edited-book": "book",
    "reference-book": "book",
    "reference-entry": "incollection",
    "proceedings": "proceedings",
    "dissertation": "phdthesis",
    "report": "techreport",
}
_WHOLE_WORKS = ("book", "proceedings", "phdthesis", "mastersthesis", "techreport")
_PARTS_OF_BOOKS = ("incollection", "inproceedings")
# Not "created", which is the day on which the DOI was deposited, at times decades later.
_DATES = ("published-print", "issued", "approved")


def parse_work(value: Any) -> Paper | None:
    work = mapping(value)
    if not (doi := identifiers.parse_doi(text(work.get("DOI")) or "")):
        return None
    title, subtitle = _first(work.get("title")), _first(work.get("subtitle"))
    if title and subtitle and subtitle.lower() not in title.lower():
        title = with_subtitle(title, subtitle)
    authors, editors = (
        [name for person in items(work.get(role)) if (name := _name(mapping(person)))]
        for role in ("author", "editor")
    )
    publication = _publication(work, doi.id)
    return Paper(
        id=doi.id,
        doi=doi.id,
        title=title or doi.id,
        authors=tuple(whole for whole, _ in authors),
        family_names=tuple(family for _, family in authors),
        editors=tuple(whole for whole, _ in editors),
        editor_family_names=tuple(family for _, family in editors),
        abstract=_abstract(work.get("abstract")),
        year=publication.year,
        comment="Retracted by its publisher." if _is_retracted(work) else None,
        citation_count=(count := integer(work.get("is-referenced-by-count"))),
        citations_source=None if count is None else CROSSREF,
        publication=publication,
    )


def _publication(work: dict[str, Any], doi: str) -> Publication:
    kind = _KINDS.get(str(work.get("type")), "misc")
    containers = items(work.get("container-title"))
    host = _first([mapping(host).get("name") for host in items(work.get("institution"))])
    # A series stands first, and the book or the proceedings last.
    venue = _first(containers[::-1] if kind in _PARTS_OF_BOOKS else containers) or host
    year = _year(work, _DATES)
    if not year and kind in ("inproceedings", "proceedings"):
        year = _year_of_meeting(mapping(work.get("event")), venue or _first(work.get("title")))
    publisher, degree = without_markup(work.get("publisher")), _first(work.get("degree")) or ""
    if kind == "phdthesis" and re.match(r"(?i)master|m\.? ?(?:s|a|eng|phil)", degree):
        kind = "mastersthesis"
    is_whole = kind in _WHOLE_WORKS
    edition = text(work.get("edition-number"))
    return Publication(
        kind=kind if venue or is_whole else "misc",
        venue=None if is_whole else venue,
        year=year,
        volume=text(work.get("volume")),
        number=text(work.get("issue")),
        pages=text(work.get("page")) or text(work.get("article-number")),
        publisher=host if host and kind.endswith(("thesis", "report")) else publisher,
        doi=doi,
        edition=None if edition in ("0", "1") else edition,
        address=None if kind == "article" else text(work.get("publisher-location")),
        genre="Data set" if work.get("type") == "dataset" else None,
        year_source=CROSSREF if year else None,
    )


def _year(record: dict[str, Any], dates: tuple[str, ...]) -> int | None:
    """The year of the first of these dates that the record has."""
    days = (day for name in dates for day in items(mapping(record.get(name)).get("date-parts")))
    return next(filter(None, (integer(year) for day in days for year in items(day)[:1])), None)


def _year_of_meeting(event: dict[str, Any], proceedings: str | None) -> int | None:
    return (
        _year(event, ("start",))
        or year_in_name(proceedings)
        or year_in_name(text(event.get("name")))
    )


def _is_retracted(work: dict[str, Any]) -> bool:
    kinds = (mapping(update).get("type") for update in items(work.get("updated-by")))
    return any(kind in ("retraction", "withdrawal", "removal") for kind in kinds)


def _name(person: dict[str, Any]) -> tuple[str, str] | None:
    if not (family := without_markup(person.get("family") or person.get("name"))):
        return None
    parts = (without_markup(person.get("given")), family, text(person.get("suffix")))
    return " ".join(filter(None, parts)), family


def _first(values: object) -> str | None:
    return next(filter(None, map(without_markup, items(values))), None)


def _abstract(value: object) -> str | None:
    body = re.sub(r"<(?:\w+:)?title>\s*Abstract\s*</(?:\w+:)?title>", "", text(value) or "")
    return without_markup(re.sub(r"</(?:\w+:)?(?:p|title)>", " ", body))
