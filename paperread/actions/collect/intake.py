"""Takes the entries of a .bib file or of Zotero into the library, and says what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from paperread.actions.collect.pdfs import digest_of, keep_pdf, place_of
from paperread.actions.collect.shelve import Shelf
from paperread.actions.manage.vault_tags import follow_all_tags
from paperread.actions.results import Fields, Result
from paperread.bib.importing import own_id
from paperread.errors import PaperreadError
from paperread.library.store import Library
from paperread.model.paper import Paper


@dataclass(frozen=True)
class Remark:
    line: int | None  # in a .bib file
    key: str | None  # the entry's, or else the title of Zotero's item
    reason: str


@dataclass
class Imported(Result):
    papers: list[Paper] = field(default_factory=list)  # the new ones
    updated: list[Paper] = field(default_factory=list)
    unchanged: int = 0
    pdfs: int = 0
    highlights: int = 0
    notes: int = 0
    left_out: list[Remark] = field(default_factory=list)
    new_keys: list[Remark] = field(default_factory=list)
    missing_pdfs: list[Remark] = field(default_factory=list)

    def fields(self) -> Fields:
        return {
            "imported": [{"id": paper.id, "key": paper.key} for paper in self.papers],
            "updated": [{"id": paper.id, "key": paper.key} for paper in self.updated],
            "pdfs": self.pdfs,
            "highlights": self.highlights,
            "notes": self.notes,
            "left_out": self.left_out,
            "new_keys": self.new_keys,
            "missing_pdfs": self.missing_pdfs,
        }


@dataclass(frozen=True)
class Taken:
    paper: Paper
    was_held: bool
    digests: dict[Path, str]  # of the PDFs that it now holds


class Intake:
    """To be made and used inside `Library.writing`."""

    def __init__(self, library: Library) -> None:
        self._library, self.shelf = library, Shelf(library)
        self.result = Imported()
        self._new: set[str] = set()
        self._changed: dict[str, None] = {}  # the ids, in order
        self._seen: set[str] = set()

    def take(
        self, record: Paper, pdfs: Sequence[Path], place: Remark, known: Paper | None = None
    ) -> Taken:
        """`place` names the entry. `known` is the paper that an earlier import made of it."""
        digests = self._digests(pdfs, place)
        holders = [*([known] if known else []), *self.shelf.holders.of(record, [*digests.values()])]
        if not holders and self._library.get(record.id):  # another work has its id, or this entry
            record = replace(record, id=own_id(record))
            holders = [held] if (held := self._library.get(record.id)) else []
        paper = self.shelf.complete(holders, record) if holders else self.shelf.put_new(record)
        if not holders and (record.key or place.line) and paper.key != record.key:
            why = "another paper has its key" if record.key else "it has no usable key"
            self.result.new_keys.append(replace(place, reason=f"{why}, so it is {paper.key}"))
        for held in holders:
            if held.key != paper.key and held.key in paper.former_keys:
                reason = f"{held.key} is now {paper.key}, and both keys name it"
                self.result.new_keys.append(replace(place, reason=reason))
        for pdf, digest in digests.items():
            if not place_of(self._library.folder(paper), digest):
                paper = keep_pdf(self._library, paper, pdf, digest)
                self.result.pdfs += 1
                self.count(paper, is_changed=True)
        is_changed = not holders or replace(paper, sources={}) != replace(holders[0], sources={})
        self.count(paper, is_changed, is_new=not holders)
        return Taken(paper, bool(holders), digests)

    def has_pdf(self, paper: Paper) -> bool:
        return self._library.folder(paper).has_pdf

    def count(self, paper: Paper, is_changed: bool, is_new: bool = False) -> None:
        self._seen.add(paper.id)
        self._new |= {paper.id} if is_new else set()
        self._changed |= {paper.id: None} if is_changed else {}

    def finish(self) -> Imported:
        follow_all_tags(self._library)
        changed = [paper for name in self._changed if (paper := self._library.get(name))]
        self.result.papers = [paper for paper in changed if paper.id in self._new]
        self.result.updated = [paper for paper in changed if paper.id not in self._new]
        self.result.unchanged = len(self._seen - self._changed.keys())
        return self.result

    def _digests(self, pdfs: Sequence[Path], place: Remark) -> dict[Path, str]:
        digests = {}
        for pdf in pdfs:
            try:
                digests[pdf] = digest_of(pdf)
            except PaperreadError as error:
                self.result.missing_pdfs.append(replace(place, reason=str(error)))
        return digests
