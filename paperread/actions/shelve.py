"""Puts records into the library: never one paper twice, and never a key that changes."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import UTC, datetime

from paperread.bib.keys import free_key, make_key
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.paper import Paper

# What a service may correct at any time. The rest changes only with the version, so that a
# title or a name that the reader has corrected by hand survives a refresh.
_FOLLOWED = ("version", "comment", "journal_ref", "citation_count", "citations_checked")
_OF_THE_VERSION = ("title", "authors", "family_names", "abstract", "categories")


def shelve(library: Library, papers: Iterable[Paper]) -> list[Paper]:
    """Store each record, or merge it into the held one. Returns them as they are now held."""
    if not (papers := list(papers)):
        return []
    with library.writing():
        library.index.sync()
        # A document may still cite a removed paper, so its key stays its own.
        removed = {folder.paper.id: folder.paper.key for folder in [*library.trashed()][::-1]}
        reserved = {key.lower() for key in removed.values()}
        return [_shelve(library, paper, removed.get(paper.id), reserved) for paper in papers]


def _shelve(library: Library, paper: Paper, old_key: str | None, reserved: set[str]) -> Paper:
    if held := lookup.twin(library, paper):
        merged = _merge(held, paper)
        return held if merged == held else library.save(merged)

    def is_taken(key: str) -> bool:
        kept = key.lower() in reserved and key not in (old_key, paper.key)
        return kept or lookup.by_field(library, "key", key) is not None

    key = free_key(paper.key or old_key or make_key(paper), is_taken)
    added = datetime.now(UTC).isoformat(timespec="microseconds")
    return library.save(replace(paper, key=key, added=added))


def _merge(held: Paper, new: Paper) -> Paper:
    known = {
        f.name: v for f in fields(new) if (v := getattr(new, f.name)) not in (None, "", (), {})
    }
    changes = {
        name: value
        for name, value in known.items()
        if name in _FOLLOWED or getattr(held, name) in (None, (), {})
    }
    confirmed = held.provisional and not new.provisional
    changes["provisional"] = None if confirmed else held.provisional
    if confirmed or (new.version not in (None, held.version) and not new.provisional):
        changes |= {name: getattr(new, name) for name in _OF_THE_VERSION}
        changes["year"] = new.year or held.year
    elif "authors" not in changes:
        changes.pop("family_names", None)  # they belong to another list of authors
    for name in ("entry_type", "entry_fields"):  # a held paper goes on being cited as it was
        changes.pop(name, None)
    return replace(held, **changes)
