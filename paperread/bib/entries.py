"""Writes a paper as a BibTeX entry, in ASCII, which is right in a file of any encoding."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import quote

from paperread.bib.authors import format_authors
from paperread.bib.capitals import Capitals
from paperread.bib.escaping import escape, escape_characters, exactly, only_prints
from paperread.bib.fields import of_the_work
from paperread.bib.names import read_names
from paperread.model.journals import VENUE_FIELDS
from paperread.model.matching import same_title
from paperread.model.paper import Paper, Publication
from paperread.model.text import first_few, one_line
from paperread.model.venues import page_range

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
PLACES = (*VENUE_FIELDS, "publisher", "school", "institution", "crossref")
WHERE_IT_APPEARED = (*PLACES, "howpublished", "eprint")
VENUE_FIELD_OF = {"article": "journal", "inproceedings": "booktitle", "incollection": "booktitle"}
_PUBLISHER_FIELDS = {"phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}
_OF_ANY_ENTRY = ("title", "author", "editor", "year", "key")
_TYPE = re.compile(r"(?!preamble|string|comment)[a-z][\w-]*", re.IGNORECASE | re.ASCII)
_CATEGORY = re.compile(r"[A-Za-z.-]+")


@dataclass(frozen=True)
class Entry:
    type: str
    key: str
    fields: dict[str, str]  # values are LaTeX, without their outer braces
    changes: tuple[str, ...] = ()  # what had to be written another way, such as "ễ as ê"

    def __str__(self) -> str:
        lines = "".join([f"  {name} = {delimited(name, v)},\n" for name, v in self.fields.items()])
        return f"@{self.type}{{{self.key},\n{lines}}}\n"

    @property
    def warning(self) -> str | None:
        if not self.changes:
            letters = (letter for letter in str(self) if not letter.isascii())
            lacking = next((letter for letter in letters if exactly(letter) is None), None)
            return lacking and f"{self.key} holds {lacking}, which needs XeLaTeX or LuaLaTeX."
        shown = first_few(self.changes, 6)
        return f"{self.key}: so that it typesets without extra packages, wrote {shown}."


def delimited(name: str, value: str) -> str:
    """A month is a name that each style defines, and in braces it would print as "dec"."""
    return value if name == "month" and value in MONTHS else f"{{{value}}}"


def entry_for(paper: Paper, publication: Publication | None = None) -> Entry:
    """Cite `publication` if it is given; otherwise the preprint, if the paper is on arXiv."""
    if paper.entry_type and not publication:
        return _imported_entry(paper, paper.entry_type)
    if not paper.arxiv_id:
        publication = publication or paper.publication
    changes: list[str] = []
    fields: dict[str, str | None] = {
        "title": escape(paper.title, changes, Capitals(paper.title, paper.abstract)),
        "author": format_authors(paper.names, changes),
        "editor": format_authors(paper.editor_names, changes)
        if publication or not paper.authors
        else None,
        "year": str((publication and publication.year) or paper.year or ""),
    }
    if publication:
        fields |= publication_fields(publication, changes)
    if paper.arxiv_id:
        category = next((c for c in paper.categories[:1] if _CATEGORY.fullmatch(c)), None)
        fields |= {"eprint": paper.arxiv_id, "archivePrefix": "arXiv", "primaryClass": category}
    if paper.arxiv_id and not publication:
        # The classic styles ignore eprint, and would print no id at all.
        fields |= {"howpublished": f"arXiv:{paper.arxiv_id}", "url": paper.url}
    elif paper.doi and not publication:
        fields["doi"] = doi_field(paper.doi)
    present = {name: value for name, value in fields.items() if value}
    if "author" not in present and "editor" not in present:
        present["key"] = paper.key  # what the styles sort and label by instead
    kind = publication.kind if publication and publication.kind.isalpha() else "misc"
    return Entry(kind, paper.key, present, tuple(dict.fromkeys(changes)))


def _imported_entry(paper: Paper, kind: str) -> Entry:
    """With the fields that it came with, as far as they describe the work and only print."""
    changes: list[str] = []
    fields = of_the_work(paper.entry_fields)
    for name, value in fields.items():
        if not only_prints(value):
            fields[name] = escape_characters(one_line(value), changes)
            changes.append(f"its {name} as plain text")
    kind = kind if _TYPE.fullmatch(kind) else "misc"
    return _completed(Entry(kind, paper.key, fields, tuple(dict.fromkeys(changes))), paper)


def _completed(entry: Entry, paper: Paper) -> Entry:
    """Add the authors, the year or the place that an entry lacks and another source has told."""
    has = entry.fields.keys()
    wanted = {"author"} if paper.authors and has.isdisjoint(("author", "editor")) else set()
    wanted |= {"year"} if paper.year and has.isdisjoint(("year", "date")) else set()
    wanted |= _corrected_since(entry, paper)
    is_told = not paper.provisional or (paper.arxiv_id and paper.arxiv_id not in str(entry))
    lacks_place = is_told and entry.type == "misc" and has.isdisjoint(WHERE_IT_APPEARED)
    if not wanted and not lacks_place:
        return entry
    place = paper.publication if lacks_place else None  # whose year would come first
    own = entry_for(replace(paper, entry_type=None, publication=place))
    if lacks_place:
        wanted |= {name for name in own.fields if name.lower() not in {*has, *_OF_ANY_ENTRY}}
    added = {n: v for n, v in own.fields.items() if n in wanted}
    added |= {"date": added.pop("year")} if "year" in added and "date" in has else {}
    return replace(entry, type=own.type if lacks_place else entry.type, fields=entry.fields | added)


def _corrected_since(entry: Entry, paper: Paper) -> set[str]:
    """The fields that the reader has changed in the record, and not in its entry."""
    fields = entry.fields
    differs = {
        "title": lambda: not same_title(fields.get("title", ""), paper.title),
        "authors": lambda: read_names(fields.get("author", "")) != paper.names,
        "year": lambda: str(paper.year) not in fields.get("year", fields.get("date", "")),
    }
    names = (name for name in paper.corrected if name in differs and differs[name]())
    return as_entry_names(names)


def as_entry_names(fields: Iterable[str]) -> set[str]:
    """What an entry calls these fields of a record."""
    return {name.replace("authors", "author") for name in fields}


def publication_fields(publication: Publication, changes: list[str]) -> dict[str, str]:
    host = publication.publisher if publication.kind == "misc" else None  # styles print no other
    fields = {
        VENUE_FIELD_OF.get(publication.kind, "howpublished"): publication.venue or host,
        "volume": publication.volume,
        "number": publication.number,
        "pages": page_range(publication.pages, "--"),
        "edition": publication.edition,
        "type": publication.genre if publication.kind in _PUBLISHER_FIELDS else None,
    }
    if publication.kind != "article":
        fields[_PUBLISHER_FIELDS.get(publication.kind, "publisher")] = publication.publisher
        fields["address"] = publication.address
    escaped = {name: escape(value, changes) for name, value in fields.items() if value}
    return escaped | ({"doi": doi_field(publication.doi)} if publication.doi else {})


def doi_field(doi: str) -> str:
    """plainnat sets a DOI as running text unless the document loads a package for links."""
    return re.sub("[_%#&]", r"\\\g<0>", quote(doi, safe="/()<>;:[]+=,*@!'#&").replace("~", "%7E"))


def verbatim(doi: str) -> str:
    """Undo the escapes in a DOI field, for biblatex, which would print their backslashes."""
    return re.sub(r"\\([_%#&])", r"\1", doi)
