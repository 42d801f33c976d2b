"""Takes the entries of a .bib file or of Zotero into the library, and says what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from paperread.actions.collect.pdfs import digest_of, keep_pdf, place_of
from paperread.actions.collect.shelve import Shelf
from paperread.actions.collect.sources import statement, statements_of, with_statements
from paperread.actions.manage.vault_tags import follow_all_tags
from paperread.actions.results import Fields, Result
from paperread.bib.importing import kind_and_venue, own_id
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
    merged: list[Remark] = field(default_factory=list)  # with a paper that was held
    new_keys: list[Remark] = field(default_factory=list)
    missing_pdfs: list[Remark] = field(default_factory=list)

    def fields(self) -> Fields:
        repeated = [remark for remark in self.merged if remark.line]
        return {
            "imported": [{"id": paper.id, "key": paper.key} for paper in self.papers],
            "updated": [{"id": paper.id, "key": paper.key} for paper in self.updated],
            "pdfs": self.pdfs,
            "highlights": self.highlights,
            "notes": self.notes,
            "merged": self.merged,
            "left_out": sorted([*self.left_out, *repeated], key=lambda remark: remark.line or 0),
            "new_keys": self.new_keys,
            "missing_pdfs": self.missing_pdfs,
        }


@dataclass(frozen=True)
class Taken:
    paper: Paper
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
        files = {statement("file", digest) for digest in digests.values()}
        record = with_statements(
            record, {s: said | files for s, said in statements_of(record).items()}
        )
        holders = [*([known] if known else []), *self.shelf.holders.of(record, digests)]
        if not holders and self._library.get(record.id):  # another work has its id, or this entry
            record, holders = self._under_own_id(record)
        paper = self.shelf.complete(holders, record) if holders else self.shelf.put_new(record)
        self._report(record, holders, paper, place, is_known=bool(known))
        for pdf, digest in digests.items():
            if not place_of(self._library.folder(paper), digest):
                paper = keep_pdf(self._library, paper, pdf, digest)
                self.result.pdfs += 1
                self.count(paper, is_changed=True)
        is_changed = not holders or replace(paper, sources={}) != replace(holders[0], sources={})
        self.count(paper, is_changed, is_new=not holders)
        return Taken(paper, digests)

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

    def _under_own_id(self, record: Paper) -> tuple[Paper, list[Paper]]:
        held = self._library.get(own_id(record))
        is_namesake = bool(held and kind_and_venue(held) != kind_and_venue(record))
        record = replace(record, id=own_id(record, with_place=is_namesake))
        return record, [held] if (held := self._library.get(record.id)) else []

    def _report(
        self, record: Paper, holders: list[Paper], paper: Paper, place: Remark, is_known: bool
    ) -> None:
        reasons = [
            f"{key} is now {paper.key}, and both keys name it"
            for key in dict.fromkeys(held.key for held in holders)
            if key != paper.key and key in paper.former_keys
        ]
        if record.key and record.key.lower() not in paper.keys:
            reasons.append(f"another paper has or had its key, so it is {paper.key}")
        elif not record.key and place.line and not holders:
            reasons.append(f"it has no usable key, so it is {paper.key}")
        self.result.new_keys += [replace(place, reason=reason) for reason in reasons]
        if holders and not is_known:
            reason = f"the library already holds this paper as {paper.key}"
            self.result.merged.append(replace(place, reason=reason))

    def _digests(self, pdfs: Sequence[Path], place: Remark) -> dict[Path, str]:
        digests = {}
        for pdf in pdfs:
            try:
                digests[pdf] = digest_of(pdf)
            except PaperreadError as error:
                self.result.missing_pdfs.append(replace(place, reason=str(error)))
        return digests
