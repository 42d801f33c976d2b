"""What a citation says, in plain text, for the formats that are not BibTeX."""

import re
from dataclasses import dataclass

from paperread.bib.entries import Entry
from paperread.bib.identity import doi_of, split_authors
from paperread.model.identifiers import arxiv_url, doi_url
from paperread.model.names import Name, parse_name
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain
from paperread.model.text import one_line
from paperread.model.venues import is_venue, page_range

_KINDS = {
    "article": "article", "inproceedings": "inproceedings", "conference": "inproceedings",
    "incollection": "incollection", "inbook": "incollection", "book": "book", "proceedings": "book",
    "phdthesis": "thesis", "mastersthesis": "thesis", "thesis": "thesis", "techreport": "report",
    "report": "report",
}  # fmt: skip


@dataclass(frozen=True)
class CitationItem:
    key: str
    kind: str  # a value of _KINDS, "preprint" or "misc"
    title: str
    cased_title: str  # TeX, with braces around whatever must keep its capitals
    names: list[Name]
    more_names: bool  # the source's list ends in "and others"
    year: int | None
    venue: str
    volume: str
    number: str
    pages: str  # joined by a hyphen
    publisher: str
    doi: str
    arxiv_id: str
    url: str


def citation_item(paper: Paper, entry: Entry, publication: Publication | None) -> CitationItem:
    """`entry` is the paper's BibTeX, and the only source for what an imported paper's file said."""
    fields = {name.lower(): value for name, value in entry.fields.items()}
    told = publication or (None if paper.arxiv_id or paper.entry_type else paper.publication)

    def text(own: str | None, *names: str) -> str:
        return one_line(plain(own or next(filter(None, map(fields.get, names)), "")))

    place = told or Publication(entry.type)
    venue = text(place.venue, "journal", "journaltitle", "booktitle")
    kind = _KINDS.get(entry.type.lower(), "misc")
    doi = place.doi or doi_of(fields) or ""
    if paper.arxiv_id and kind in ("misc", "article") and not is_venue(venue):
        kind, venue, place = "preprint", "", Publication("misc")
        fields = {name: fields[name] for name in ("title", "author", "year") if name in fields}
    year = re.search(r"\d{4}", fields.get("year") or fields.get("date") or "")
    url = doi_url(doi) if doi else arxiv_url(paper.arxiv_id) if paper.arxiv_id else ""
    listed = fields.get("author", "") if paper.entry_type else ""
    return CitationItem(
        key=entry.key,
        kind=kind,
        title=one_line(plain(paper.title)),
        cased_title=fields.get("title", ""),
        names=[_plain_name(name) for name in paper.names or map(_named, split_authors(listed))],
        more_names=listed.rstrip().endswith(" and others"),
        year=int(year[0]) if year else paper.year,
        venue=venue,
        volume=text(place.volume, "volume"),
        number=text(place.number, "number", "issue"),
        pages=page_range(text(place.pages, "pages"), "-"),
        publisher=text(place.publisher, "publisher", "school", "institution"),
        doi=doi,
        arxiv_id=paper.arxiv_id or "",
        url=url or one_line(fields.get("url", "").replace("\\", "")),
    )


def _named(written: str) -> Name:
    return parse_name(plain(written))


def _plain_name(name: Name) -> Name:
    family, given, particle, suffix = (one_line(plain(part)) for part in name[:4])
    return Name(family, given, particle, suffix, name.is_group)
