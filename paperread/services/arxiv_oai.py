"""Parses the arXivRaw records of arXiv's OAI-PMH service."""

import re
from xml.etree import ElementTree

from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.tex import plain, plain_piece, split_maths
from paperread.model.text import one_line
from paperread.services.arxiv_feed import categories_among

_BRACKETED = re.compile(r"\([^()]*\)")
_BETWEEN_NAMES = re.compile(r",(?!\s*(?:[JS]r\.?|II|III|IV)\s*(?:,|$|\band\b))|;|:|\band\b|&")
_NO_NAME = re.compile(r"(?i)et\.? al\.?|[\W\d]*")


def parse_record(data: bytes) -> Paper | None:
    """None for an unknown id. Raises ValueError, with a phrase, if this is no whole reply."""
    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        raise ValueError("sent a reply that is cut short or no XML") from error
    if root.find("{*}error[@code='idDoesNotExist']") is not None:
        return None
    if (record := root.find(".//{*}arXivRaw")) is None:
        raise ValueError("sent a reply without the record")

    def text(name: str) -> str:
        return one_line(record.findtext(f"{{*}}{name}") or "")

    if not (identifier := identifiers.parse_arxiv(text("id"))) or not text("title"):
        raise ValueError("sent a record without an id or a title")
    versions = record.findall("{*}version")
    year = re.search(r"\b(?:19|20)\d\d\b", record.findtext("{*}version/{*}date") or "")
    dois = map(identifiers.parse_doi, text("doi").split())
    return Paper(
        id=identifier.id,
        arxiv_id=identifier.id,
        version=len(versions) or None,
        title=_without_accent_commands(text("title")),
        authors=split_authors(text("authors")),
        abstract=_without_accent_commands(text("abstract")) or None,
        year=int(year[0]) if year else None,
        categories=categories_among(text("categories").split()),
        doi=next((doi.id for doi in dois if doi), None),
        comment=text("comments") or None,
        journal_ref=text("journal-ref") or None,
    )


def split_authors(listed: str) -> tuple[str, ...]:
    """They come as one string of TeX, with affiliations in brackets that may nest."""
    while (shorter := _BRACKETED.sub(" ", listed)) != listed:
        listed = shorter
    names = (one_line(name) for name in _BETWEEN_NAMES.split(plain(listed)))
    names = (re.sub(r"^(?:for|on behalf of) (?=the )| et\.? al\.?$", "", name) for name in names)
    return tuple(name for name in names if not _NO_NAME.fullmatch(name))


def _without_accent_commands(text: str) -> str:
    """As the query API gives it: letters in the text, and the maths as TeX."""
    if "\\" not in text:
        return text
    return "".join(f"${p}$" if is_maths else plain_piece(p) for p, is_maths in split_maths(text))
