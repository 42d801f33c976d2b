"""Tells an entry that was written before a paper's record was corrected, and what it must become.

The record remembers the title, authors and year that its entry had. A value in a file that is none
of those was typed there by the reader, and stays.
"""

from collections.abc import Iterable
from dataclasses import replace

from paperread.bib.entries import PLACES, Entry, as_entry_names, entry_for
from paperread.bib.formats import bib_entry
from paperread.bib.identity import arxiv_id_of, as_paper, doi_of
from paperread.bib.reading import FileEntry
from paperread.bib.upgrading import names_no_place
from paperread.model.matching import authors_agree, same_title
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.venues import citable

_CORRECTABLE = ("title", "author", "year")
# Of these, only what an imported entry had and has is followed, as when it is mended in Zotero.
_DETAILS = ("journal", "booktitle", "volume", "number", "pages", "publisher", "doi", "eprint")
_BARE = frozenset({*_CORRECTABLE, "key", "doi"})  # all that a PDF's title page gives
_FROM_BIBLATEX = {"journaltitle": "journal", "date": "year"}


def with_former_fields(before: Paper, now: Paper) -> Paper:
    """Return `now`, remembering what the entry of `before` said differently."""
    old, new = _values(before), _values(now)
    details = [name for name in _DETAILS if before.entry_type and old[name] and new[name]]
    changed = (f"{n} = {old[n]}" for n in (*_CORRECTABLE, *details) if old[n] != new[n])
    return replace(now, former_fields=tuple(dict.fromkeys((*now.former_fields, *changed))))


def without_former_fields_of(imported: Paper, paper: Paper) -> Paper:
    """What an imported entry says is its owner's word, though a guess happened to say it too."""
    if not paper.former_fields:
        return paper
    values, corrected = _values(imported), as_entry_names(paper.corrected)
    said = {f"{name} = {plain(values[name])}" for name in _CORRECTABLE if name not in corrected}
    return replace(
        paper, former_fields=tuple(f for f in paper.former_fields if plain(f) not in said)
    )


def with_corrected_entry(paper: Paper, corrected: Iterable[str]) -> Paper:
    """Write these fields of a record into the entry that it was imported with, if any."""
    if not paper.entry_type:
        return paper
    written = entry_for(replace(paper, entry_type=None, publication=None)).fields
    names = as_entry_names(corrected) & set(_CORRECTABLE)
    fields = {**paper.entry_fields, **{n: written[n] for n in sorted(names) if n in written}}
    if "year" in names and "date" in fields and "year" in fields:
        fields["date"] = fields.pop("year")
    return replace(paper, entry_fields=fields)


def describes(entry: FileEntry, paper: Paper) -> bool:
    """Whether an entry under one of the paper's keys describes it, as it is or as it was."""
    fields, cited = _fields(entry), as_paper(entry)
    had_its_id = any(_is_former(paper, name, fields) for name in ("doi", "eprint"))
    if _has_another_id(entry, paper) and not had_its_id:
        return False
    has_title = _is_former(paper, "title", fields) or same_title(cited.full_title, paper.full_title)
    has_others = (
        cited.creators and paper.creators and not authors_agree(cited.creators, paper.creators)
    )
    return has_title and (not has_others or _is_former(paper, "author", fields))


def corrections_to(entry: FileEntry, paper: Paper) -> dict[str, str | None]:
    """The fields to set in an entry of the paper, with None for one to remove."""
    fields, now = _fields(entry), _values(paper)
    spelled = {name: own for own, name in _FROM_BIBLATEX.items() if own in entry.fields}
    changes: dict[str, str | None] = {
        spelled.get(name, name): now[name]
        for name in (*_CORRECTABLE, *_DETAILS)
        if now[name]
        and _is_former(paper, name, fields)
        and plain(fields.get(name, "")) != plain(now[name])
    }
    if "author" in changes and fields.get("key", "").lower() in {entry.key.lower(), *paper.keys}:
        changes["key"] = None  # it stood in for the authors
    return changes


def may_have_changed(paper: Paper) -> bool:
    """Whether an entry that was written from its record may say less than it does, or otherwise."""
    return was_corrected(paper) or _was_completed(paper)


def was_corrected(paper: Paper) -> bool:
    return bool(paper.former_fields or set(paper.corrected) - {"key"})


def completion_of(entry: FileEntry, paper: Paper) -> Entry | None:
    """The type and the further fields for an entry that was written from the title page alone."""
    if not _was_completed(paper) or not names_no_place(entry.type, entry.fields):
        return None
    # A journal's PDF goes on being cited as published, also where a preprint of it was found.
    published = citable(paper.publication) if paper.arxiv_id and doi_of(entry.fields) else None
    now = bib_entry(paper, published, "biblatex" if "date" in entry.fields else "bibtex")
    if names_no_place(now.type, now.fields):
        return None
    known = {*entry.fields, *_CORRECTABLE, "date", "key"}
    if published:
        known -= {"year", "date"}
    return replace(now, fields={n: v for n, v in now.fields.items() if n.lower() not in known})


def says_more(entry: FileEntry, paper: Paper) -> bool:
    """Whether the entry names a place of publication that the paper's own entry does not."""
    return bool((_fields(entry).keys() & PLACES) - _fields(entry_for(paper)).keys())


def may_be_read_from_its_pdf(entry: FileEntry, paper: Paper) -> bool:
    """Whether the entry holds only what a title page gives, and no other paper's id."""
    is_bare = entry.type == "misc" and _fields(entry).keys() <= _BARE
    return is_bare and not _has_another_id(entry, paper)


def _was_completed(paper: Paper) -> bool:
    """Whether it came as a PDF, and its record says where it appeared."""
    return bool(paper.pdf_sha256 and not paper.entry_type and (paper.publication or paper.arxiv_id))


def _values(paper: Paper) -> dict[str, str]:
    fields = _fields(entry_for(paper))
    return {name: fields.get(name, "") for name in (*_CORRECTABLE, *_DETAILS)}


def _fields(entry: Entry | FileEntry) -> dict[str, str]:
    """Under BibTeX's names, in lower case."""
    return {_FROM_BIBLATEX.get(n.lower(), n.lower()): value for n, value in entry.fields.items()}


def _is_former(paper: Paper, name: str, fields: dict[str, str]) -> bool:
    return plain(fields.get(name, "")) in map(plain, paper.former(name))


def _has_another_id(entry: FileEntry, paper: Paper) -> bool:
    pairs = ((arxiv_id_of(entry.fields), paper.arxiv_id), (doi_of(entry.fields), paper.doi))
    return any(theirs and ours and theirs != ours for theirs, ours in pairs)
