"""Takes what the reader marked in a PDF viewer or in Zotero into the notes, each thing once."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from paperread.actions.collect.pdfs import place_of
from paperread.actions.study.understanding.structure import edition_of
from paperread.library import zotero_remarks
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.library.zotero_remarks import ZoteroRemark
from paperread.model.highlight import Highlight
from paperread.notes import authorship
from paperread.notes.attachments import link_to, pdf_in_vault
from paperread.notes.document import Document
from paperread.notes.highlights import NewHighlight, RemovedHighlight, has_comment, name_of
from paperread.notes.traces import Traces
from paperread.notes.writing import NotesWriter

if TYPE_CHECKING:
    from paperread.actions.study.notes.found_again import FoundAgain


def take_in_highlights(
    library: Library, folder: Folder, writer: NotesWriter, saved: float, reads_pdfs: bool
) -> int:
    """From Zotero's, and from the paper's PDF and the copies beside it. Returns how many were new.

    What was taken in before stays as the reader has since reworded or deleted it. `saved` is when
    the notes were last saved.
    """
    of_zotero = _with_files(folder, zotero_remarks.read(folder))
    if not of_zotero and not reads_pdfs:
        return 0
    new = _take_in(library, folder, writer, of_zotero, saved=0)
    if reads_pdfs:
        from paperread.extract.annotated import highlights_of

        marked = [
            (highlight, pdf)
            for pdf in dict.fromkeys([*folder.pdfs, *folder.versions.values()])
            for file in filter(Path.is_file, (pdf, pdf_in_vault(pdf, folder)))
            for highlight in highlights_of(file)
        ]
        new += _take_in(library, folder, writer, marked, saved)
    return new


def follow_zotero(
    library: Library, folder: Folder, before: list[ZoteroRemark], now: list[ZoteroRemark]
) -> None:
    """Make Zotero's changes in the notes, except to a highlight that has been changed there."""
    if not folder.held_notes:
        return
    writer = NotesWriter(library, folder)
    old, new = (_with_files(folder, remarks) for remarks in (before, now))
    placing = _Placing(library, folder, writer.path)
    writer.edit(
        *(RemovedHighlight(placing.of(*marked).highlight) for marked in old if marked not in new),
        *(placing.of(*marked) for marked in new if marked not in old),
    )
    _take_in(library, folder, writer, new, saved=0)


def not_yet_in_notes(folder: Folder, document: Document) -> list[ZoteroRemark]:
    """Zotero's notes, and those of its highlights that these notes have never had."""
    alike = {(r.page, r.quote, r.text): r for r in zotero_remarks.read(folder)}  # in duplicates
    if not (remarks := alike.values()):
        return []
    traces = Traces(document, authorship.written_lines(folder) if document.lines else set())
    return [
        remark
        for remark in remarks
        if not remark.highlight or not traces.has(traces.of_taking(remark.highlight)[0])
    ]


def _with_files(folder: Folder, remarks: list[ZoteroRemark]) -> list[tuple[Highlight, Path]]:
    marked = [remark for remark in remarks if remark.page]
    digests = {remark.pdf_sha256 for remark in marked}
    places = {digest: place_of(folder, digest) for digest in digests if digest}
    return [
        (remark.highlight, places.get(remark.pdf_sha256 or "") or folder.pdf)
        for remark in marked
        if remark.highlight
    ]


class _Placing:
    """Finds again, in the version that the notes are on, what was marked in another."""

    def __init__(self, library: Library, folder: Folder, notes: Path) -> None:
        self._library, self._folder, self._notes = library, folder, notes
        self._versions = {pdf: v for v, pdf in folder.versions.items() if pdf != folder.pdf}
        self._finders: dict[int, FoundAgain] = {}

    def of(self, highlight: Highlight, pdf: Path) -> NewHighlight:
        folder, version = self._folder, self._versions.get(pdf)
        if version is not None and folder.has_pdf and (found := self._found(highlight, version)):
            highlight, pdf, version = found, folder.pdf, None
        return NewHighlight(highlight, link_to(pdf, self._notes, folder), version)

    def _found(self, highlight: Highlight, version: int) -> Highlight | None:
        from paperread.actions.study.notes.found_again import FoundAgain

        if version not in self._finders:
            versions = (version, self._folder.paper.pdf_version or 0)
            editions = (edition_of(self._library, self._folder, own) for own in versions)
            self._finders[version] = FoundAgain(*editions)
        return self._finders[version].highlight(highlight)


def _take_in(
    library: Library,
    folder: Folder,
    writer: NotesWriter,
    marked: list[tuple[Highlight, Path]],
    saved: float,
) -> int:
    document = writer.mend()
    traces = Traces(document, set() if writer.is_second else authorship.written_lines(folder))
    new: dict[Highlight, NewHighlight] = {}
    taken: list[str] = []
    placing = _Placing(library, folder, writer.path)
    for pdf, group in groupby(marked, lambda pair: pair[1]):
        for highlight in _as_known([highlight for highlight, _ in group], document, traces):
            taken += traces.of_taking(highlight)
            is_known, is_taken = map(traces.has, traces.of_taking(highlight))
            # Earlier releases left no traces. There, the file that was saved last decides.
            if saved and not is_known and has_comment(document, highlight):
                is_taken = pdf.stat().st_mtime <= saved
            if (
                not is_taken
                and (edit := placing.of(highlight, pdf)).apply(document) != document.lines
            ):
                new.setdefault(highlight, edit)
    if new:
        writer.edit(*new.values())
    if not writer.is_second:
        authorship.remember(folder, taken, library.waiting)
    return len(new)


def _as_known(
    highlights: list[Highlight], document: Document, traces: Traces
) -> Iterator[Highlight]:
    """Zotero and earlier releases give no highlight a start, and notes hold it under that name."""
    claimed = {name_of(highlight) for highlight in highlights}
    for highlight in highlights:
        bare = replace(highlight, start=None)
        is_held = document.find(name_of(bare)) or traces.has(traces.of_taking(bare)[0])
        if is_held and name_of(bare) not in claimed:
            claimed.add(name_of(bare))
            yield bare
        else:
            yield highlight
