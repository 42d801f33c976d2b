"""Writes a paper as a BibTeX entry, in ASCII, which is right in a file of any encoding."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from paperread.bib.capitals import Capitals
from paperread.bib.escaping import escape, escape_characters
from paperread.model.names import Name
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain
from paperread.model.text import one_line, to_ascii

MOST_AUTHORS = 99  # biblatex's own limit
AUTHORS_OF_A_LONG_LIST = 20
_VENUE_FIELDS = {"article": "journal", "inproceedings": "booktitle", "incollection": "booktitle"}
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2e80-\U0010ffff]")


@dataclass(frozen=True)
class Entry:
    type: str
    key: str
    fields: dict[str, str]  # values are LaTeX, without their outer braces
    changes: tuple[str, ...] = ()  # what had to be written another way, such as "ễ as ê"

    def __str__(self) -> str:
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in self.fields.items())
        return f"@{self.type}{{{self.key},\n{lines}}}\n"

    @property
    def warning(self) -> str | None:
        if not self.changes:
            return None
        shown = ", ".join(self.changes[:6]) + (" and more" if len(self.changes) > 6 else "")
        return f"{self.key}: so that it typesets without extra packages, wrote {shown}."


def entry_for(paper: Paper, publication: Publication | None = None) -> Entry:
    """Cite `publication` if it is given; otherwise the preprint, if the paper is on arXiv."""
    if paper.entry_type and not publication:
        return Entry(paper.entry_type, paper.key, dict(paper.entry_fields))
    if not paper.arxiv_id:
        publication = publication or paper.publication
    changes: list[str] = []
    fields: dict[str, str | None] = {
        "title": escape(paper.title, changes, Capitals(paper.title, paper.abstract)),
        "author": format_authors(paper.names, changes),
        "year": str((publication and publication.year) or paper.year or ""),
    }
    if publication:
        fields |= publication_fields(publication, changes)
    if paper.arxiv_id:
        category = next((c for c in paper.categories[:1] if re.fullmatch(r"[A-Za-z.-]+", c)), None)
        fields |= {"eprint": paper.arxiv_id, "archivePrefix": "arXiv", "primaryClass": category}
    if paper.arxiv_id and not publication:
        # The classic styles ignore eprint, and would print no id at all.
        fields |= {"howpublished": f"arXiv:{paper.arxiv_id}", "url": paper.url}
    elif paper.doi and not publication:
        fields["doi"] = _doi(paper.doi)
    present = {name: value for name, value in fields.items() if value}
    if "author" not in present:
        present["key"] = paper.key  # what the styles sort and label by instead
    kind = publication.kind if publication and publication.kind.isalpha() else "misc"
    return Entry(kind, paper.key, present, tuple(dict.fromkeys(changes)))


def publication_fields(publication: Publication, changes: list[str]) -> dict[str, str]:
    fields = {
        _VENUE_FIELDS.get(publication.kind, "howpublished"): publication.venue,
        "volume": publication.volume,
        "number": publication.number,
        "pages": re.sub(r"\s*[-–—]+\s*", "--", publication.pages or ""),
        "publisher": publication.publisher if publication.kind != "article" else None,
    }
    escaped = {name: escape(value, changes) for name, value in fields.items() if value}
    return escaped | ({"doi": _doi(publication.doi)} if publication.doi else {})


def format_authors(names: Sequence[Name], changes: list[str]) -> str:
    people = [name for name in names if re.search(r"[^\W_]", name.family)]
    cut = len(people) > MOST_AUTHORS
    written = [_name(name, changes) for name in people[: AUTHORS_OF_A_LONG_LIST if cut else None]]
    return " and ".join([*filter(None, written), *["others"] * cut])


def _name(name: Name, changes: list[str]) -> str:
    def part(text: str) -> str:
        text = plain(one_line(text)).strip(" -")
        if _OTHER_SCRIPT.search(text):
            text = _romanised(text, changes)
        words = escape_characters(text, changes).split()
        return " ".join(f"{{{w}}}" if w.lower() == "and" or "," in w else w for w in words)

    if name.is_group:
        return f"{{{escape(name.family, changes)}}}"
    family, given = part(name.family), part(name.given)
    if not given or not family:
        whole = f"{given} {part(name.particle)} {family}".strip()
        return f"{{{whole}}}" if " " in whole or whole == "others" else whole
    # BibTeX would take every word up to the last one in lower case for a particle.
    if any(word[:1].islower() for word in family.split()[:-1]):
        family = f"{{{family}}}"
    surname = f"{part(name.particle)} {family}".strip()
    return ", ".join(filter(None, [surname, part(name.suffix), given]))


def _romanised(text: str, changes: list[str]) -> str:
    latin = to_ascii(text)
    changes.append(f"{text} as {latin}")
    return latin


def _doi(doi: str) -> str:
    """Styles set a DOI verbatim, so only what would break the entry is encoded."""
    return quote(doi, safe="/()<>;:[]+=,*@!'")
