"""Puts records into the library: never one paper twice, and never a key that stops naming it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from paperread.actions.collect.joining import Holders, has_work, have_other_ids, take_over
from paperread.actions.collect.merging import Merge, contradict
from paperread.bib.keys import free_key, make_key
from paperread.errors import PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper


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
        return Shelf(library).complete([held], record)


class Shelf:
    """To be made and used inside `Library.writing`."""

    def __init__(self, library: Library) -> None:
        self._library, self.holders = library, Holders(library)
        library.index.sync()
        # A document may still cite a removed paper, so its key stays its own.
        self.removed = {old.paper.id: old for old in [*library.trashed()][::-1]}
        self._reserved = {key for old in self.removed.values() for key in old.paper.keys}

    def put(self, paper: Paper) -> Paper:
        library = self._library
        held = library.get(paper.id) or lookup.twin(library, paper)
        # A PDF names its DOI, but its title may have been misread beyond recognition.
        if not held and paper.doi and (owner := lookup.by_field(library, "doi", paper.doi)):
            held = owner if owner.provisional and not owner.entry_type else None
        if not held:
            return self.put_new(paper)
        if held.provisional and contradict(held, paper):
            self._library.warn(
                f'The entry {held.key} gives the id of another paper, "{paper.title}". Remove it, '
                "correct the id in your .bib file, and import it again."
            )
        merged = self.complete([held, *self.holders.of(paper)], paper)
        own = (name for name in ("title", "authors") if name in held.corrected)
        kept = [name for name in own if getattr(held, name) != getattr(paper, name)]
        if kept and merged.version != held.version:
            library.warn(
                f"{held.key} keeps the {' and '.join(kept)} that you gave it. Check against "
                f"{paper.label}, which differs."
            )
        return merged

    def put_new(self, paper: Paper) -> Paper:
        old = self.removed.get(paper.id)
        old_key = old.paper.key if old else None
        if old and (notes := old.held_notes) and not old.vault_note:  # which is found again
            self._library.warn(
                f"Your earlier notes on {old_key} are at {notes}. To go on with them, move them "
                f"into {self._library.folder(paper).path}."
            )

        key = self.free_key(paper.key or old_key or make_key(paper), paper, old_key)
        added = datetime.now(UTC).isoformat(timespec="microseconds")
        return self._library.save(replace(paper, key=key, added=added))

    def complete(self, holders: Sequence[Paper], record: Paper) -> Paper:
        """Merge a record into its paper, which may be held more than once."""
        library, (paper, *others) = self._library, holders
        paper = library.get(paper.id) or paper
        for other in others:
            if other.id != paper.id and not have_other_ids(paper, other):
                paper = self._joined(paper, other)
        merged = self._merged(paper, record)
        return paper if merged == paper else library.save(merged)

    def free_key(self, wanted: str, paper: Paper, old_key: str | None = None) -> str:
        """Return `wanted`, with a suffix if another paper has or had it."""

        def is_taken(key: str) -> bool:
            kept = key.lower() in self._reserved and key not in (old_key, paper.key)
            return kept or any(held.id != paper.id for held in lookup.claimants(self._library, key))

        return free_key(wanted, is_taken)

    def _merged(self, held: Paper, new: Paper) -> Paper:
        merge = Merge(held, new)
        merged = merge.record()
        keys = [k for k in merge.keys(merged) if k == held.key or k == self.free_key(k, held)]
        former = (key for key in (*held.former_keys, *keys) if key.lower() != keys[0].lower())
        return replace(merged, key=keys[0], former_keys=tuple(dict.fromkeys(former)))

    def _joined(self, paper: Paper, other: Paper) -> Paper:
        """The one that the reader has worked on stays. The other's id and keys go on naming it."""
        library = self._library
        if has_work(library.folder(other)):
            if has_work(library.folder(paper)):
                library.warn(
                    f"{other.key} is the same paper as {paper.key}, and both have files of yours.",
                    Remedy("Move what you want to keep, and drop one of them", "remove", other.key),
                )
                return paper
            paper, other = other, paper
        merge = Merge(paper, other)
        merged = merge.record()
        key, *lesser = merge.keys(merged)
        key = key if key in (paper.key, other.key) else paper.key
        names = (*paper.former_keys, *other.former_keys, *lesser, other.key, other.id)
        former = tuple(dict.fromkeys(name for name in names if name != key))
        joined = library.save(replace(merged, key=key, former_keys=former))
        return take_over(library, joined, other)
