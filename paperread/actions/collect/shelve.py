"""Puts records into the library: never one paper twice, and never a key that changes unasked."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import UTC, datetime

from paperread.bib.corrections import with_former_fields
from paperread.bib.keys import free_key, make_key
from paperread.errors import PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.matching import authors_agree, title_key
from paperread.model.paper import OF_THE_VERSION, SCHOLAR, Paper

# What a service may correct at any time. The rest changes only with the version.
_FOLLOWED = ("version", "comment", "journal_ref")
_COUNT = ("citation_count", "citations_source", "citations_checked")
_NAMES = {"authors": "family_names", "editors": "editor_family_names"}


def shelve(library: Library, papers: Iterable[Paper]) -> list[Paper]:
    """Store each record, or merge it into the held one. Returns them as they are now held."""
    if not (papers := list(papers)):
        return []
    with library.writing():
        shelf = Shelf(library)
        return [shelf.put(paper) for paper in papers]


def complete_record(library: Library, held: Paper, record: Paper) -> Paper:
    """Merge a service's record into a held one that is known to be of the same paper."""
    with library.writing():
        named = (
            Identifier(name) for name in (record.arxiv_id, record.doi, *record.other_ids) if name
        )
        for other in filter(None, (lookup.by_identifier(library, name) for name in named)):
            if other.id != held.id:
                raise PaperreadError(
                    f"{held.key} is {other.key}, which the library holds already.",
                    held.id,
                    Remedy("Keep one of them, and drop the other", "remove", held.key),
                )
        return library.save(_merge(library.get(held.id) or held, record))


class Shelf:
    """To be made and used inside `Library.writing`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        library.index.sync()
        # A document may still cite a removed paper, so its key stays its own.
        self._removed = {old.paper.id: old for old in [*library.trashed()][::-1]}
        self._reserved = {key for old in self._removed.values() for key in old.paper.keys}

    def put(self, paper: Paper) -> Paper:
        library = self._library
        held = library.get(paper.id) or lookup.twin(library, paper)
        # A PDF names its DOI, but its title may have been misread beyond recognition.
        if not held and paper.doi and (owner := lookup.by_field(library, "doi", paper.doi)):
            held = owner if owner.provisional and not owner.entry_type else None
        if not held:
            return self.put_new(paper)
        if held.provisional and _contradict(held, paper):
            self._library.warn(
                f'The entry {held.key} gives the id of another paper, "{paper.title}". Remove it, '
                "correct the id in your .bib file, and import it again."
            )
        merged = _merge(held, paper)
        own = (name for name in ("title", "authors") if name in held.corrected)
        kept = [name for name in own if getattr(held, name) != getattr(paper, name)]
        if kept and merged.version != held.version:
            library.warn(
                f"{held.key} keeps the {' and '.join(kept)} that you gave it. Check against "
                f"{paper.label}, which differs."
            )
        return held if merged == held else self._library.save(merged)

    def put_new(self, paper: Paper) -> Paper:
        old = self._removed.get(paper.id)
        old_key = old.paper.key if old else None
        if old and (notes := old.held_notes):
            self._library.warn(
                f"Your earlier notes on {old_key} are at {notes}. To go on with them, move them "
                f"into {self._library.folder(paper).path}."
            )

        key = self.free_key(paper.key or old_key or make_key(paper), paper, old_key)
        added = datetime.now(UTC).isoformat(timespec="microseconds")
        return self._library.save(replace(paper, key=key, added=added))

    def free_key(self, wanted: str, paper: Paper, old_key: str | None = None) -> str:
        """Return `wanted`, with a suffix if another paper has or had it."""

        def is_taken(key: str) -> bool:
            kept = key.lower() in self._reserved and key not in (old_key, paper.key)
            return kept or any(held.id != paper.id for held in lookup.claimants(self._library, key))

        return free_key(wanted, is_taken)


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
    changes["guessed"] = None if confirmed else held.guessed
    changes["other_ids"] = tuple(dict.fromkeys((*held.other_ids, *new.other_ids)))
    # Crossref's count is lower, and only stands in for Semantic Scholar's.
    is_recounted = new.count_source == SCHOLAR or (
        new.count_source and held.count_source != SCHOLAR
    )
    changes |= {name: getattr(new if is_recounted else held, name) for name in _COUNT}
    if confirmed and new.publication and not held.entry_type:
        changes["publication"] = new.publication
    revised = held.version and new.version not in (None, held.version) and not new.provisional
    if (confirmed and not _contradict(held, new)) or revised:
        changes |= {name: getattr(new, name) for name in OF_THE_VERSION}
        changes["year"] = new.year or held.year
    for name in set(held.corrected).difference(_NAMES.values()):
        changes.pop(name, None)
    for people, families in _NAMES.items():
        is_kept = families in held.corrected and changes.get(people) == getattr(held, people)
        if people not in changes or is_kept:
            changes.pop(families, None)  # they belong to the list of names that stays
    for name in ("entry_type", "entry_fields"):  # a held paper goes on being cited as it was
        changes.pop(name, None)
    merged = replace(held, **changes)
    return with_former_fields(held, merged) if confirmed else merged
