"""Reads the `citation_*` tags by which a paper's page describes it to search engines."""

import html
import re
from collections import defaultdict
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin

from paperread.model.identifiers import parse_arxiv, parse_doi
from paperread.model.matching import titles_agree
from paperread.model.names import parse_name
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain
from paperread.model.text import one_line
from paperread.model.venues import is_venue, neurips_year, year_in_name
from paperread.services.markup import without_markup

# The tag that names a venue, and the kind of work that it makes.
_VENUES = {
    "conference_title": "inproceedings",
    "conference": "inproceedings",
    "journal_title": "article",
    "inbook_title": "incollection",
    "book_title": "incollection",
}
_DATES = ("publication_date", "date", "cover_date", "year")
_ENTRY_START = re.compile(r"@(?:inproceedings|article|misc)\s*\{", re.IGNORECASE)
_ENTRY_FIELD = re.compile(r"(\w{1,20})\s*=\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_ESCAPED_LINE_END = re.compile(r"(?<=[,{])\\+n")
_ENTRY_LETTERS = 4000
_MOST_ENTRIES = 5
_LONGEST_VALUE = 1000
_LONGEST_ABSTRACT = 10_000


class PaperPage(NamedTuple):
    record: Paper | None  # its id is empty unless the page gives an arXiv id or a DOI
    pdf_link: str | None


class _Tags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.contents: dict[str, list[str]] = defaultdict(list)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        name = (given.get("name") or given.get("property") or "").lower()
        content = one_line((given.get("content") or "")[:_LONGEST_ABSTRACT])
        if tag == "meta" and name.startswith("citation_") and content:
            self.contents[name.removeprefix("citation_")].append(content)

    def first(self, *names: str) -> str:
        return next((self.contents[name][0] for name in names if self.contents[name]), "")

    def words(self, *names: str) -> str | None:
        return without_markup(self.first(*names)[:_LONGEST_VALUE])


def read_page(text: str, url: str) -> PaperPage:
    tags = _Tags()
    with suppress(AssertionError):  # html.parser's answer to a malformed declaration
        tags.feed(text)
    if len(set(tags.contents["title"])) > 1 and len(set(tags.contents["pdf_url"])) > 1:
        return PaperPage(None, None)  # a list of papers
    link, title = tags.first("pdf_url"), tags.words("title")
    record = _record(tags, title, _own_entry(text, title)) if title else None
    return PaperPage(record, urljoin(url, link) if link else None)


def _record(tags: _Tags, title: str, entry: dict[str, str]) -> Paper:
    listed = tags.contents["author"] or tags.first("authors").split(";")
    names = [parse_name(html.unescape(name)) for name in listed if name.strip(" ,")]
    arxiv, doi = parse_arxiv(tags.first("arxiv_id")), parse_doi(tags.first("doi"))
    year = year_in_name(entry.get("year") or tags.first(*_DATES))
    # OpenReview's tags name the conference of a paper that is only submitted to it.
    is_submitted = entry.get("note", "").lower() == "under review"
    publication = None if is_submitted else _publication(tags, entry, year, doi.id if doi else None)
    return Paper(
        id=arxiv.id if arxiv else doi.id if doi else "",
        title=title,
        authors=tuple(name.whole for name in names),
        family_names=tuple(name.surname for name in names),
        abstract=without_markup(tags.first("abstract")),
        year=publication.year if publication else year or year_in_name(tags.first("online_date")),
        arxiv_id=arxiv.id if arxiv else None,
        doi=doi.id if doi else None,
        publication=publication,
        provisional=True,
    )


def _publication(
    tags: _Tags, entry: dict[str, str], year: int | None, doi: str | None
) -> Publication | None:
    tag = next((tag for tag in _VENUES if tags.first(tag)), "")
    venue = entry.get("booktitle") or tags.words(tag)
    if not is_venue(venue):
        return None
    kind, volume = _VENUES.get(tag, "inproceedings"), tags.words("volume") or entry.get("volume")
    if meeting := neurips_year(venue, volume):  # its tags say a journal, of the spring after
        kind, year = "inproceedings", meeting
    elif not year:  # A conference's papers are often online in the year before it.
        year = year_in_name(tags.first("online_date") if kind == "article" else venue)
    pages = [
        page for name in ("firstpage", "lastpage") if (page := tags.words(name)) and page != "0"
    ]
    number, publisher = tags.words("issue"), tags.words("publisher")
    return Publication(kind, venue, year, volume, number, "-".join(pages) or None, publisher, doi)


def _own_entry(text: str, title: str) -> dict[str, str]:
    """The fields of the BibTeX entry that the page offers for its paper, also in a script's data.

    It knows what the tags leave out: PMLR's volume, that a paper of CVF was at a workshop, and
    the year of a conference at OpenReview.
    """
    for entry in _ENTRY_START.split(text, _MOST_ENTRIES)[1:]:
        fields: dict[str, str] = {}
        lines = _ESCAPED_LINE_END.sub(" ", html.unescape(entry[:_ENTRY_LETTERS]))
        for name, value in _ENTRY_FIELD.findall(lines.replace("\\u0026", "&")):
            fields.setdefault(name.lower(), one_line(plain(re.sub(r"\\+", r"\\", value))))
        if titles_agree(title, fields.get("title", "")):
            return fields
    return {}
