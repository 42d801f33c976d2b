"""Parses the arXivRaw records of arXiv's OAI-PMH service."""

import re
from collections.abc import Callable
from xml.etree import ElementTree

from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.tex import commands, plain, plain_piece, split_maths
from paperread.model.text import one_line
from paperread.services.arxiv_feed import categories_among

_BRACKETED = re.compile(r"\([^()]*\)")
_RAISED = re.compile(r"\$\s*(?:\{\})?\^[^$]*\$")
_BETWEEN_NAMES = re.compile(r",(?!\s*(?:[JS]r\.?|II|III|IV)\s*(?:,|$|\band\b))|;|:|\band\b|&")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_SCRIPT = rf"[_^](?:{_GROUP}|\\[A-Za-z]+|[A-Za-z\d+*-])"
# Commands, letters and scripts with no space between them, such as \bar{B}^0 or AdS_5.
_RUN = re.compile(rf"(?:\\[^A-Za-z]|\\[A-Za-z]+(?:{_GROUP})*|[A-Za-z\d]+|{_SCRIPT})+")
_HAS_SCRIPT = re.compile(r"(?<!\\)(?:\^|_(?![A-Za-z]{2}))")  # but not a name in snake_case
_NEEDS_MATHS = {"sqrt", *commands.TWO_ARGUMENTS, *commands.MATHS_ACCENTS, *commands.ALPHABETS}
_NEEDS_MATHS -= commands.TEXT_BOXES.keys()
_LINKS = {"url", "href"}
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
        title=_tidied(text("title")),
        authors=split_authors(text("authors")),
        abstract=_tidied(text("abstract")) or None,
        year=int(year[0]) if year else None,
        categories=categories_among(text("categories").split()),
        doi=next((doi.id for doi in dois if doi), None),
        comment=text("comments") or None,
        journal_ref=_tidied(text("journal-ref")) or None,
    )


def split_authors(listed: str) -> tuple[str, ...]:
    """They come as one string of TeX, with affiliations in brackets that may nest, or raised."""
    listed = _RAISED.sub(" ", listed)
    while (shorter := _BRACKETED.sub(" ", listed)) != listed:
        listed = shorter
    names = (one_line(name) for name in _BETWEEN_NAMES.split(plain(listed)))
    names = (re.sub(r"^(?:for|on behalf of) (?=the )| et\.? al\.?$", "", name) for name in names)
    return tuple(name for name in names if not _NO_NAME.fullmatch(name))


def _tidied(text: str) -> str:
    """The text with TeX only between dollars. Authors also type maths without them."""
    if "\\" not in text:
        return text
    text = _with_prose(text, lambda prose: _RUN.sub(_in_dollars_if_maths, prose))
    return _with_prose(text, plain_piece)


def _with_prose(text: str, change: Callable[[str], str]) -> str:
    return "".join(f"${p}$" if is_maths else change(p) for p, is_maths in split_maths(text))


def _in_dollars_if_maths(run: re.Match[str]) -> str:
    names = set(map(commands.usual_name, _COMMAND.findall(run[0])))
    is_maths = names & _NEEDS_MATHS or (_HAS_SCRIPT.search(run[0]) and not names & _LINKS)
    return f"${run[0]}$" if is_maths else run[0]
