"""Parses Crossref's work records."""

import html
import re
from typing import Any

from paperread.model import identifiers
from paperread.model.paper import Paper, Publication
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
}


def parse_work(value: Any) -> Paper | None:
    work = mapping(value)
    if not (doi := identifiers.parse_doi(text(work.get("DOI")) or "")):
        return None
    title, subtitle = _first(work.get("title")), _first(work.get("subtitle"))
    if title and subtitle and subtitle.lower() not in title.lower():
        title = f"{title.rstrip(':')}: {subtitle}"
    people = [mapping(author) for author in items(work.get("author") or work.get("editor"))]
    names = [name for person in people if (name := _name(person))]
    dates = (mapping(work.get(name)) for name in ("published-print", "issued", "created"))
    years = (items(part)[:1] for date in dates for part in items(date.get("date-parts")))
    year = next((year for parts in years for year in map(integer, parts) if year), None)
    kind = _KINDS.get(str(work.get("type")), "misc")
    containers = items(work.get("container-title"))
    hosts = [mapping(host).get("name") for host in items(work.get("institution"))]
    # A chapter lists its series first and its book last.
    venue = _first(containers[::-1] if kind == "incollection" else containers) or _first(hosts)
    return Paper(
        id=doi.id,
        doi=doi.id,
        title=title or doi.id,
        authors=tuple(whole for whole, _ in names),
        family_names=tuple(family for _, family in names),
        abstract=_abstract(work.get("abstract")),
        year=year,
        comment="Retracted by its publisher." if _is_retracted(work) else None,
        publication=Publication(
            kind=kind if venue or kind == "book" else "misc",
            venue=venue if kind != "book" else None,
            year=year,
            volume=text(work.get("volume")),
            number=text(work.get("issue")),
            pages=text(work.get("page")) or text(work.get("article-number")),
            publisher=_without_markup(work.get("publisher")),
            doi=doi.id,
        ),
    )


def _is_retracted(work: dict[str, Any]) -> bool:
    kinds = (mapping(update).get("type") for update in items(work.get("updated-by")))
    return any(kind in ("retraction", "withdrawal", "removal") for kind in kinds)


def _name(person: dict[str, Any]) -> tuple[str, str] | None:
    if not (family := _without_markup(person.get("family") or person.get("name"))):
        return None
    parts = (_without_markup(person.get("given")), family, text(person.get("suffix")))
    return " ".join(filter(None, parts)), family


def _first(values: object) -> str | None:
    return next(filter(None, map(_without_markup, items(values))), None)


def _abstract(value: object) -> str | None:
    body = re.sub(r"<(?:\w+:)?title>\s*Abstract\s*</(?:\w+:)?title>", "", text(value) or "")
    return _without_markup(re.sub(r"</(?:\w+:)?(?:p|title)>", " ", body))


def _without_markup(value: object) -> str | None:
    """Drop tags, some of which arrive escaped, but not a "<" that is part of the text."""
    source = html.unescape(html.unescape(text(value) or ""))
    source = re.sub(r"<(\w+:|)annotation\b.*?</\1annotation>", "", source)
    source = re.sub(r"\s*<sub>\s*([^<]*?)\s*</sub>", r"\1", source)
    tags = r"i|b|u|em|strong|sub|sup|scp|sc|tt|p|br|span|italic|bold|inline-formula|tex-math"
    return text(re.sub(rf"</?(?:\w+:[\w-]+|{tags})(?:\s+[\w:-]+=[^<>]*)?\s*/?>", "", source))
