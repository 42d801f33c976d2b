"""A paper's citation in each of the formats that `cite` offers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from paperread.bib.entries import Entry, entry_for, verbatim
from paperread.bib.keys import citable_key
from paperread.bib.upgrading import upgrade
from paperread.model.paper import Paper, Publication

if TYPE_CHECKING:
    from paperread.bib.citation_item import CitationItem

BIB_FORMATS = ("bibtex", "biblatex")
FORMATS = (*BIB_FORMATS, "csl-json", "ris", "markdown", "apa", "ieee")
_BIBLATEX_NAMES = {
    "journal": "journaltitle",
    "year": "date",
    "archiveprefix": "eprinttype",
    "primaryclass": "eprintclass",
}


def bib_entry(paper: Paper, publication: Publication | None, form: str) -> Entry:
    """Cite the paper as `publication`, if that is given. An imported paper keeps its own fields."""
    citable_key(paper)
    entry = entry_for(paper, None if paper.entry_type else publication)
    if paper.entry_type and publication and paper.arxiv_id:
        old = {name.lower(): value for name, value in entry.fields.items()}
        fields = old | upgrade(old, paper.arxiv_id, publication)
        entry = Entry(publication.kind, entry.key, {n: v for n, v in fields.items() if v})
    return _for_biblatex(entry, paper) if form == "biblatex" else entry


def citation(paper: Paper, publication: Publication | None, form: str) -> tuple[str, str | None]:
    """Return the citation, and a warning if something had to be written another way."""
    if form in BIB_FORMATS:
        entry = bib_entry(paper, publication, form)
        return str(entry), entry.warning
    from paperread.bib import csl_and_ris, styles

    writers = {
        "csl-json": csl_and_ris.csl_json,
        "ris": csl_and_ris.ris,
        "markdown": styles.markdown,
        "apa": styles.apa,
        "ieee": styles.ieee,
    }
    return writers[form](plain_item(paper, publication)), None


def plain_item(paper: Paper, publication: Publication | None) -> "CitationItem":
    """What the paper's citation says, as `publication` if that is given."""
    from paperread.bib.citation_item import citation_item

    return citation_item(paper, bib_entry(paper, publication, "bibtex"), publication)


def joined(citations: Sequence[str], form: str) -> str:
    """Make one document of several citations."""
    if form == "csl-json":
        items = ",\n".join(re.sub("(?m)^", "  ", item.rstrip()) for item in citations)
        return f"[\n{items}\n]\n" if items else "[]\n"
    if form == "ieee" and len(citations) > 1:
        return "".join(f"[{number}] {line}" for number, line in enumerate(citations, 1))
    return "\n".join(citations)


def _for_biblatex(entry: Entry, paper: Paper) -> Entry:
    """biblatex prints the eprint as a link by itself, and sets a DOI verbatim."""
    fields: dict[str, str] = {}
    taken = {name.lower() for name in entry.fields}
    repeats = (f"arXiv:{paper.arxiv_id}", paper.url) if "eprint" in taken else ()
    for name, value in entry.fields.items():
        new = _BIBLATEX_NAMES.get(name.lower(), name)
        if new in taken or (new == "date" and ("month" in taken or not value.isdecimal())):
            new = name
        if new == "doi":
            fields[new] = verbatim(value)
        elif not (name in ("howpublished", "url") and value in repeats) and name != "key":
            fields[new] = value
    is_online = entry.type == "misc" and "eprint" in fields
    return replace(entry, type="online" if is_online else entry.type, fields=fields)
