"""Puts records into the library: never one paper twice, and never a key that changes."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import UTC, datetime

from paperread.bib.keys import free_key, make_key
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.matching import authors_agree, title_key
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
        shelf = Shelf(library)
        return [shelf.put(paper) for paper in papers]


class Shelf:
    """To be made and used inside `Library.writing`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        library.index.sync()
        # A document may still cite a removed paper, so its key stays its own.
        self._removed = {old.paper.id: old for old in [*library.trashed()][::-1]}
        self._reserved = {old.paper.key.lower() for old in self._removed.values()}

    def put(self, paper: Paper) -> Paper:
        if not (held := lookup.twin(self._library, paper)):
            return self.put_new(paper)
        if held.provisional and _contradict(held, paper):
            self._library.warn(
                f'The entry {held.key} gives the id of another paper, "{paper.title}". Remove it, '
                "correct the id in your .bib file, and import it again."
            )
        merged = _merge(held, paper)
        return held if merged == held else self._library.save(merged)

    def put_new(self, paper: Paper) -> Paper:
        old = self._removed.get(paper.id)
        old_key = old.paper.key if old else None
        if old and (notes := old.held_notes):
            self._library.warn(
                f"Your earlier notes on {old_key} are at {notes}. To go on with them, move them "
                f"into {self._library.folder(paper).path}."
            )

        def is_taken(key: str) -> bool:
            kept = key.lower() in self._reserved and key not in (old_key, paper.key)
            return kept or lookup.by_field(self._library, "key", key) is not None

        key = free_key(paper.key or old_key or make_key(paper), is_taken)
        added = datetime.now(UTC).isoformat(timespec="microseconds")
        return self._library.save(replace(paper, key=key, added=added))


def _contradict(held: Paper, new: Paper) -> bool:
    """Whether an imported entry and the record of its id share neither title nor authors."""
    if not held.entry_type or not held.authors or title_key(held.title) == title_key(new.title):
        return False
    return not authors_agree(held.names, new.names)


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
    revised = held.version and new.version not in (None, held.version) and not new.provisional
    if (confirmed and not _contradict(held, new)) or revised:
        changes |= {name: getattr(new, name) for name in _OF_THE_VERSION}
        changes["year"] = new.year or held.year
    elif "authors" not in changes:
        changes.pop("family_names", None)  # they belong to another list of authors
    for name in ("entry_type", "entry_fields"):  # a held paper goes on being cited as it was
        changes.pop(name, None)
    return replace(held, **changes)
