"""Turns the entry of a preprint into that of the published paper, keeping all that stays true."""

import re
from collections.abc import Mapping

from paperread.bib.entries import WHERE_IT_APPEARED, publication_fields, verbatim
from paperread.model.journals import VENUE_FIELDS
from paperread.model.paper import Publication
from paperread.model.venues import is_venue

_TYPES = "article misc unpublished online electronic preprint techreport report inproceedings"
_WITHIN_PLACE = ("volume", "number", "issue", "pages", "eid", "doi")
_NAMES_ARXIV = re.compile(r"arxiv|\bcorr\b|\babs/|\d{4}\.\d{4,5}|[a-z]/\d{7}", re.IGNORECASE)


def is_preprint(kind: str, fields: Mapping[str, str]) -> bool:
    """Whether an entry that has an arXiv id names no other place of publication."""
    named = (fields.get(name) for name in (*VENUE_FIELDS, "crossref"))
    return kind in _TYPES.split() and not any(map(is_venue, named))


def names_no_place(kind: str, fields: Mapping[str, str]) -> bool:
    """Whether an entry says nothing of where its work appeared, as one from a title page does."""
    return kind == "misc" and not any(map(fields.get, WHERE_IT_APPEARED))


def upgrade(
    fields: Mapping[str, str], arxiv_id: str | None, publication: Publication
) -> dict[str, str | None]:
    """Return the fields to set, with None for those that told only of the preprint."""
    new = publication_fields(publication, [])
    changes: dict[str, str | None] = {name: None for name in VENUE_FIELDS if name in fields}
    for name in (*_WITHIN_PLACE, "howpublished", "publisher", "institution", "type"):
        if _NAMES_ARXIV.search(fields.get(name, "")):
            changes[name] = None
    if (
        ("journaltitle" in fields or "date" in fields)
        and "journal" not in fields
        and "journal" in new
    ):
        new["journaltitle"] = new.pop("journal")
    if "doi" in new and ("date" in fields or "eprinttype" in fields):
        new["doi"] = verbatim(new["doi"])
    year = str(publication.year)
    dates = [name for name in ("year", "date") if name in fields]
    if not any(fields[name].startswith(year) for name in dates):
        changes |= {name: None for name in ("month", "day") if name in fields}
        changes |= dict.fromkeys(dates or ["year"], year)
    if arxiv_id and not fields.get("eprint"):
        new["eprint"] = arxiv_id
    if arxiv_id and "archiveprefix" not in fields and "eprinttype" not in fields:
        new["archivePrefix"] = "arXiv"
    return changes | new
