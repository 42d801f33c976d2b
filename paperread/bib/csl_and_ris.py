"""Writes references as CSL-JSON and RIS, for Pandoc, Zotero, EndNote and Word."""

import json
import re
from collections.abc import Iterator
from typing import Any

from paperread.bib.citation_item import CitationItem
from paperread.bib.styles import title_parts
from paperread.model.names import Name

# For each kind, its CSL type and its RIS type. RIS has none for a preprint, and Zotero takes
# GEN and UNPB for journal articles.
_TYPES = {
    "article": ("article-journal", "JOUR"),
    "inproceedings": ("paper-conference", "CONF"),
    "incollection": ("chapter", "CHAP"),
    "book": ("book", "BOOK"),
    "thesis": ("thesis", "THES"),
    "report": ("report", "RPRT"),
    "dataset": ("dataset", "DATA"),
    "software": ("software", "COMP"),
    "online": ("webpage", "ELEC"),
    "unpublished": ("manuscript", "MANSCPT"),
    "preprint": ("article", "RPRT"),
    "misc": ("document", "MANSCPT"),
}
# Neither format can say that a list is cut short. pandoc prints this name as "et al.".
_OTHERS = Name("others", is_group=True)


def csl_json(work: CitationItem) -> str:
    return json.dumps(csl_item(work) | {"title": _csl_title(work)}, indent=2) + "\n"


def csl_item(work: CitationItem) -> dict[str, Any]:
    is_preprint = work.kind == "preprint"
    label = work.arxiv_id and f"arXiv:{work.arxiv_id}"
    item: dict[str, Any] = {
        "id": work.key,
        "type": _TYPES[work.kind][0],
        "title": work.title,
        "author": [_csl_name(name) for name in _listed(work.authors, work.more_authors)],
        "editor": [_csl_name(name) for name in _listed(work.editors, work.more_editors)],
        "issued": {"date-parts": [[work.year]]}
        if work.year
        else work.state and {"literal": work.state},
        "container-title": work.venue,
        "volume": work.volume,
        "issue" if work.kind == "article" else "number": label if is_preprint else work.number,
        "edition": work.edition,
        "genre": work.genre,
        "publisher-place": work.address,
        "page": work.pages,
        "publisher": "arXiv" if is_preprint else work.publisher,
        "note": ". ".join(filter(None, [work.collaborations, "" if is_preprint else label])),
        "DOI": work.doi,
        "URL": work.url,
    }
    return {name: value for name, value in item.items() if value}


def ris(work: CitationItem) -> str:
    first, _, last = work.pages.partition("-")
    is_preprint, label = work.kind == "preprint", work.arxiv_id and f"arXiv:{work.arxiv_id}"
    lines = [
        ("TY", _ris_type(work)),
        ("ID", work.key),
        ("TI", work.title),
        *(("AU", _ris_name(name)) for name in _listed(work.authors, work.more_authors)),
        *(("ED", _ris_name(name)) for name in _listed(work.editors, work.more_editors)),
        ("PY", work.year or work.state),
        ("T2", work.venue),
        ("VL", work.volume),
        ("IS", work.number),
        ("SP", first),
        ("EP", last),
        ("PB", "arXiv" if is_preprint else work.publisher),
        ("CY", work.address),
        ("ET", work.edition),
        ("M3", "Preprint" if is_preprint else work.genre),
        ("SN", label if is_preprint else work.number if work.kind == "report" else ""),
        ("DO", work.doi),
        ("UR", work.url),
        ("N1", label),
        ("N1", work.collaborations),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in lines if value) + "ER  - \n"


def csl_title_parts(work: CitationItem) -> Iterator[tuple[str, bool]]:
    """Yield the pieces of the title, each with whether a style must be told to keep its case.

    Styles raise and lower words, but by themselves spare one with a capital inside.
    """
    for part, kept in title_parts(work):
        yield part, kept and (part.islower() or (part.istitle() and len(part) > 1))


def _listed(names: list[Name], has_more: bool) -> list[Name]:
    return [*names, _OTHERS] if has_more else names


def _csl_title(work: CitationItem) -> str:
    return "".join(
        f'<span class="nocase">{part}</span>' if is_protected else part
        for part, is_protected in csl_title_parts(work)
    )


def _ris_type(work: CitationItem) -> str:
    return "ELEC" if work.kind == "misc" and work.url else _TYPES[work.kind][1]


def _csl_name(name: Name) -> dict[str, str]:
    if name.is_group or not name.given:
        return {"literal": name.surname}
    parts = {"family": name.family, "given": name.given, "suffix": name.suffix}
    return {k: v for k, v in (parts | {"non-dropping-particle": name.particle}).items() if v}


def _ris_name(name: Name) -> str:
    if name.is_group:
        return re.sub(r",\s*", " ", name.family) + ","  # all that precedes a comma is one name
    return ", ".join(filter(None, [name.surname, name.given, name.suffix]))
