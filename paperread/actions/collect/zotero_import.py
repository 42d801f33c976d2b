"""Brings Zotero's items into the library, and at the next import whatever has changed in them."""

from dataclasses import replace
from pathlib import Path

from paperread.actions.collect.add import add_file
from paperread.actions.collect.intake import Imported, Intake, Remark, Taken
from paperread.actions.collect.pdfs import digest_of, replace_pdf
from paperread.actions.collect.sources import (
    Rank,
    is_item,
    statement,
    statements_of,
    tag_statement,
    told_by,
    with_statements,
)
from paperread.actions.study.notes.outside_highlights import follow_zotero
from paperread.bib.zotero.database import database_in
from paperread.bib.zotero.items import ZoteroItem, ZoteroPdf, read_items
from paperread.bib.zotero.markup import comment_text, note_text
from paperread.bib.zotero.records import record_of_item, tags_of
from paperread.bib.zotero.storage import Storage
from paperread.errors import PaperreadError
from paperread.library import zotero_remarks
from paperread.library.store import Library
from paperread.library.zotero_remarks import ZoteroRemark
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten
from paperread.services.markup import without_markup

_ITEMS_A_STATUS = 20
_SHOWN_TITLE = 50  # characters


def import_zotero(library: Library, path: Path, linked: Path | None) -> Imported:
    database = database_in(path)
    library.watcher.status("Reading Zotero's database")
    items = read_items(database)
    with library.writing():
        run = _ZoteroImport(library, Storage(database.parent, linked), items)
        # A PDF with no item of its own is read, and may turn out to be some item's.
        for number, item in enumerate(sorted(items, key=lambda item: item.kind == "attachment")):
            if number % _ITEMS_A_STATUS == 0:
                library.watcher.status(f"Importing item {number + 1:,} of {len(items):,}")
            run.take(item)
        return run.intake.finish()


class _ZoteroImport:
    def __init__(self, library: Library, storage: Storage, items: list[ZoteroItem]) -> None:
        self._library, self._storage = library, storage
        self._present = {item.key for item in items}
        self.intake = Intake(library)
        self._ids = {source: paper.id for paper in library.all() for source in paper.sources}
        removed = self.intake.shelf.removed.values()
        self._removed = {source for folder in removed for source in folder.paper.sources}

    def take(self, item: ZoteroItem) -> None:
        source = f"{Rank.ZOTERO.source} {item.key}"
        name = item.citation_key or without_markup(item.fields.get("title")) or item.key
        place = Remark(None, shorten(name, _SHOWN_TITLE), "")
        try:
            known = self._library.get(self._ids[source]) if source in self._ids else None
            if source in self._removed and not known:
                raise PaperreadError("you have removed it here; its folder is in trash/")
            pdfs = self._files(item, place)
            take = self._take_file if item.kind in ("attachment", "note") else self._take_record
            self._take_remarks(item, pdfs, take(item, source, [*pdfs], place, known))
        except PaperreadError as error:
            self.intake.result.left_out.append(replace(place, reason=str(error)))

    def _files(self, item: ZoteroItem, place: Remark) -> dict[Path, ZoteroPdf]:
        found = {}
        for pdf in item.pdfs:
            try:
                found[self._storage.file_of(pdf)] = pdf
            except PaperreadError as error:
                self.intake.result.missing_pdfs.append(replace(place, reason=str(error)))
        return found

    def _take_record(
        self, item: ZoteroItem, source: str, pdfs: list[Path], place: Remark, known: Paper | None
    ) -> Taken:
        record = record_of_item(item, without_markup)
        if not record.title:
            raise PaperreadError("it has no title")
        record = told_by(source, record)
        had = statements_of(known).get(source, set()) if known else set()
        taken = self.intake.take(record, pdfs, place, known)
        if heir := self._as_heir(taken.paper, source):
            taken = self.intake.take(record, [*taken.digests], place, heir)
        is_replaced = statement("file", taken.paper.pdf_sha256) in had
        is_all_there = 0 < len(taken.digests) == len(item.pdfs)
        if is_replaced and is_all_there and taken.paper.pdf_sha256 not in taken.digests.values():
            paper = replace_pdf(self._library, taken.paper, taken.digests[pdfs[0]])
            return replace(taken, paper=paper)
        return taken

    def _as_heir(self, paper: Paper, source: str) -> Paper | None:
        """Put down to this item what the paper's deleted ones said, as after merging them."""
        statements = statements_of(paper)
        gone = [s for s in statements if is_item(s) and s.partition(" ")[2] not in self._present]
        if not gone:
            return None
        tags = {stated for stated in statements[source] if stated.startswith("tag:")}
        statements[source] = tags.union(*map(statements.pop, gone))
        return self._library.save(with_statements(paper, statements))

    def _take_file(
        self, item: ZoteroItem, source: str, pdfs: list[Path], place: Remark, known: Paper | None
    ) -> Taken:
        """Of a PDF that has no parent, Zotero knows only the tags."""
        if not pdfs:
            raise PaperreadError(
                f"it is a {'note' if item.notes else 'file'} that belongs to no item"
            )
        digest = digest_of(pdfs[0])
        held = known or next(iter(self.intake.shelf.holders.of_file(digest)), None)
        if not held:
            added = add_file(self._library, pdfs[0])
            held = added.paper
            self.intake.count(held, is_changed=True, is_new=added.is_new)
            self.intake.result.pdfs += 1
        tagged = Paper(held.id, "", tags=tags_of(item), provisional=True, guessed=True)
        record = with_statements(
            tagged, {source: {statement("file", digest), *map(tag_statement, tagged.tags)}}
        )
        return self.intake.take(record, pdfs, place, held)

    def _take_remarks(self, item: ZoteroItem, pdfs: dict[Path, ZoteroPdf], taken: Taken) -> None:
        digests = {pdf.key: taken.digests.get(path) for path, pdf in pdfs.items()}
        remarks = [
            ZoteroRemark(
                item.key,
                comment_text(comment),
                page,
                one_line(comment_text(quote)),
                digests.get(pdf.key),
            )
            for pdf in item.pdfs
            for page, quote, comment in pdf.annotations
        ]
        remarks += [ZoteroRemark(item.key, text) for text in map(note_text, item.notes) if text]
        folder = self._library.folder_to_write(taken.paper)
        before = zotero_remarks.read(folder)
        # They go to another item when a PDF gets a parent, or when duplicates are merged.
        moved = {
            r
            for r in before
            if r.item not in self._present and replace(r, item=item.key) in remarks
        }
        now = [*(r for r in before if r.item != item.key and r not in moved), *remarks]
        if set(now) == set(before):
            return
        follow_zotero(self._library, folder, before, now)
        zotero_remarks.write(folder, now)
        new = set(remarks) - {replace(remark, item=item.key) for remark in before}
        self.intake.result.highlights += sum(bool(remark.page) for remark in new)
        self.intake.result.notes += sum(not remark.page for remark in new)
        self.intake.count(taken.paper, is_changed=True)
