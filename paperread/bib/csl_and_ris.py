"""Writes references as CSL-JSON and RIS, for Pandoc, Zotero, EndNote and Word."""

import json
import re
from typing import Any

from paperread.bib.citation_item import CitationItem
from paperread.bib.styles import title_parts
from paperread.model.names import Name

# For each kind, its CSL type and its RIS type.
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
    "unpublished": ("manuscript", "UNPB"),
    "preprint": ("article", "GEN"),
    "misc": ("document", "GEN"),
}


def csl_json(work: CitationItem) -> str:
    return json.dumps(csl_item(work) | {"title": _csl_title(work)}, indent=2) + "\n"


def csl_item(work: CitationItem) -> dict[str, Any]:
    is_preprint = work.kind == "preprint"
    label = work.arxiv_id and f"arXiv:{work.arxiv_id}"
    item: dict[str, Any] = {
        "id": work.key,
        "type": _TYPES[work.kind][0],
        "title": work.title,
        "author": [_csl_name(name) for name in work.authors],
        "editor": [_csl_name(name) for name in work.editors],
        "issued": work.year and {"date-parts": [[work.year]]},
        "container-title": work.venue,
        "volume": work.volume,
        "issue" if work.kind == "article" else "number": work.number,
        "edition": work.edition,
        "genre": work.genre,
        "publisher-place": work.address,
        "page": work.pages,
        "publisher": "arXiv" if is_preprint else work.publisher,
        "number" if is_preprint else "note": label,
        "DOI": work.doi,
        "URL": work.url,
    }
    return {name: value for name, value in item.items() if value}


def ris(work: CitationItem) -> str:
    first, _, last = work.pages.partition("-")
    lines = [
        ("TY", _TYPES[work.kind][1]),
        ("ID", work.key),
        ("TI", work.title),
        *(("AU", _ris_name(name)) for name in work.authors),
        *(("ED", _ris_name(name)) for name in work.editors),
        ("PY", work.year),
        ("T2", work.venue),
        ("VL", work.volume),
        ("IS", work.number),
        ("SP", first),
        ("EP", last),
        ("PB", "arXiv" if work.kind == "preprint" else work.publisher),
        ("CY", work.address),
        ("ET", work.edition),
        ("M3", work.genre),
        ("DO", work.doi),
        ("UR", work.url),
        ("N1", work.arxiv_id and f"arXiv:{work.arxiv_id}"),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in lines if value) + "ER  - \n"


def _csl_title(work: CitationItem) -> str:
    """CSL styles lower a title too. They spare a word with a capital inside by themselves."""
    return "".join(
        f'<span class="nocase">{part}</span>' if kept and part.istitle() and len(part) > 1 else part
        for part, kept in title_parts(work)
    )


def _csl_name(name: Name) -> dict[str, str]:
    if name.is_group or not name.given:
        return {"literal": name.surname}
    parts = {"family": name.family, "given": name.given, "suffix": name.suffix}
    return {k: v for k, v in (parts | {"non-dropping-particle": name.particle}).items() if v}


def _ris_name(name: Name) -> str:
    if name.is_group:
        return re.sub(r",\s*", " ", name.family) + ","  # all that precedes a comma is one name
    return ", ".join(filter(None, [name.surname, name.given, name.suffix]))
