"""Writes references as CSL-JSON and RIS, for Pandoc, Zotero, EndNote and Word."""

import json
import re
from typing import Any

from paperread.bib.prose import title_parts
from paperread.bib.reference import Reference
from paperread.model.names import Name

# For each kind, its CSL type and its RIS type.
_TYPES = {
    "article": ("article-journal", "JOUR"),
    "inproceedings": ("paper-conference", "CONF"),
    "incollection": ("chapter", "CHAP"),
    "book": ("book", "BOOK"),
    "thesis": ("thesis", "THES"),
    "report": ("report", "RPRT"),
    "preprint": ("article", "GEN"),
    "misc": ("document", "GEN"),
}


def csl_json(reference: Reference) -> str:
    is_preprint = reference.kind == "preprint"
    label = reference.arxiv_id and f"arXiv:{reference.arxiv_id}"
    item: dict[str, Any] = {
        "id": reference.key,
        "type": _TYPES[reference.kind][0],
        "title": _csl_title(reference),
        "author": [_csl_name(name) for name in reference.names],
        "issued": reference.year and {"date-parts": [[reference.year]]},
        "container-title": reference.venue,
        "volume": reference.volume,
        "issue": reference.number,
        "page": reference.pages,
        "publisher": "arXiv" if is_preprint else reference.publisher,
        "number" if is_preprint else "note": label,
        "DOI": reference.doi,
        "URL": reference.url,
    }
    return json.dumps({name: value for name, value in item.items() if value}, indent=2) + "\n"


def ris(reference: Reference) -> str:
    first, _, last = reference.pages.partition("-")
    lines = [
        ("TY", _TYPES[reference.kind][1]),
        ("ID", reference.key),
        ("TI", reference.title),
        *(("AU", _ris_name(name)) for name in reference.names),
        ("PY", reference.year),
        ("T2", reference.venue),
        ("VL", reference.volume),
        ("IS", reference.number),
        ("SP", first),
        ("EP", last),
        ("PB", "arXiv" if reference.kind == "preprint" else reference.publisher),
        ("DO", reference.doi),
        ("UR", reference.url),
        ("N1", reference.arxiv_id and f"arXiv:{reference.arxiv_id}"),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in lines if value) + "ER  - \n"


def _csl_title(reference: Reference) -> str:
    """CSL styles lower a title too. They spare a word with a capital inside by themselves."""
    return "".join(
        f'<span class="nocase">{part}</span>' if kept and part.istitle() and len(part) > 1 else part
        for part, kept in title_parts(reference)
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
