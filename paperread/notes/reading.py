"""Reads a paper's notes whole: with what a save dropped, and what another machine wrote."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from paperread.disk import files
from paperread.disk.copies import copies_of, is_conflict_copy
from paperread.disk.editors import read_saved, read_whole
from paperread.errors import FileError, Remedy
from paperread.library import NOTES, RECORD
from paperread.library.folders import Folder
from paperread.notes.authorship import fingerprint, written_lines
from paperread.notes.document import Document
from paperread.notes.editing import Answer, NotesEdit, ticked
from paperread.notes.encoding import decode_notes, readable
from paperread.notes.journal import Journal, JournalEntry
from paperread.notes.receipts import Receipts, receipt_of, receipts_in
from paperread.notes.traces import Traces
from paperread.notes.twins import without_twins
from paperread.notes.versions import OtherVersion, keys_of

LARGEST = 16 * 2**20
_HEAD_LINES = 30  # in which notes name their paper


@dataclass
class Restored:
    """Notes with all that belongs in them. The receipts in `document` are not yet renewed."""

    document: Document
    receipts: Receipts
    is_untidy: bool = False  # a merge has left parts twice
    is_behind: bool = False  # the file has missed an edit
    put_back: list[NotesEdit] = field(default_factory=list)  # which the file lacked
    copies: dict[Path, OtherVersion] = field(default_factory=dict)  # that were taken in


def read_notes(folder: Folder) -> Document:
    """A paper that has no notes yet has empty ones. No file changes."""
    return restored_notes(folder).document


def restored_notes(folder: Folder) -> Restored:
    if not (path := folder.held_notes):
        return Restored(Document(""), {})
    document = read_document(path)
    check_belongs(folder, path, document)
    return restore(folder, path, document, Journal(folder))


def read_document(path: Path) -> Document:
    """Just what a file holds."""
    return Document(decode_notes(read_whole(path, LARGEST), path).text)


def restore(folder: Folder, path: Path, document: Document, journal: Journal) -> Restored:
    restored = Restored(document, receipts_in(document))
    real = Path(os.path.realpath(path))
    for copy in copies_of(real):
        _take_in(restored, copy, journal, written_lines(folder))
    if restored.copies or any((place / ".git").exists() for place in real.parents):
        written = written_lines(folder)
        document = without_twins(restored.document, written)
        restored.is_untidy = document is not restored.document
        restored.document = Traces(document, written).without_removed(document)
    if missed := journal.missed_by(restored.receipts):
        restored.is_behind = True
        # The reader may have deleted the receipt, and an edit of long ago need not be wanted.
        withdrawn, last_write = journal.withdrawn(), journal.last_write
        for entry in missed:
            if edit := _as_now_named(entry, journal, restored.document):
                _make_again(restored, edit, withdrawn if entry.time < last_write else set())
    return restored


def _as_now_named(entry: JournalEntry, journal: Journal, document: Document) -> NotesEdit | None:
    """The notes may have moved to another version since, where its numbers mean other things."""
    edit = entry.edit
    for move in journal.moves_after(entry.time):
        if edit and move.is_made_in(document):
            edit = None if isinstance(edit, OtherVersion) else move.translated(edit)
    return edit


def is_in_its_place(folder: Folder, path: Path) -> bool:
    return os.path.realpath(path) == os.fspath(folder.path.resolve() / NOTES)


def check_belongs(folder: Folder, path: Path, document: Document) -> None:
    """A path in a record, or a link, may have come with someone else's library."""
    if is_in_its_place(folder, path):
        return
    real = Path(os.path.realpath(path))
    written, head = written_lines(folder), " ".join(document.lines[:_HEAD_LINES]).lower()
    blocks = (step.block for step in document.steps)
    has_plan = any(b.is_planned or fingerprint(document.lines[b.start]) in written for b in blocks)
    names_paper = has_plan and any(key in head for key in folder.paper.keys)
    in_other_library = real.with_name(RECORD).exists() and not files.is_inside(folder.home, real)
    if in_other_library or not (names_paper or has_our_title(folder, document)):
        source = path if path.is_symlink() else folder.path / RECORD
        raise FileError(
            f"{source} points to {real}, which is not this paper's notes and was left alone.",
            folder.paper.id,
            Remedy("Delete the link or the notes_file line, and write new notes", "plan"),
        )


def has_our_title(folder: Folder, document: Document) -> bool:
    """Whether its title line is one that a template wrote for this paper."""
    title = document.find("title")
    return bool(title and fingerprint(document.lines[title.start]) in written_lines(folder))


def _take_in(restored: Restored, copy: Path, journal: Journal, written: set[str]) -> None:
    """Join a copy, unless it may be a file of the reader's own. `doctor` names what is left."""
    try:
        text = decode_notes(read_saved(copy, LARGEST, seconds=0), copy).text
    except FileError:
        return
    here, other = restored.document, Document("".join(map(readable, Document(text).lines)))
    receipts = receipts_in(other)
    is_ahead = any(time > receipt_of(restored.receipts, name) for name, time in receipts.items())
    traces = Traces(here, written)
    here, other = _with_agreed_boxes(here, other, traces), _with_agreed_boxes(other, here, traces)
    ours, theirs = keys_of(here), keys_of(other)
    title = here.find("title")
    has_our_place = title and (its_own := other.find("title")) and its_own.label == title.label
    if not (is_conflict_copy(copy) or (is_ahead and has_our_place)):
        return
    is_whole = text.endswith(("\n", "\r"))  # what a copy that is cut short lacks was not deleted
    deleted_here = (theirs - ours) & journal.known_to(restored.receipts)
    deleted_there = (ours - theirs) & journal.known_to(receipts) if is_whole else set()
    version = OtherVersion(
        "".join(other.lines), (*sorted(deleted_here),), (*sorted(deleted_there),)
    )
    restored.document = Document("".join(version.apply(here)))
    restored.receipts = dict(sorted([*restored.receipts.items(), *receipts.items()]))
    restored.copies[copy] = version


def _with_agreed_boxes(document: Document, other: Document, traces: Traces) -> Document:
    """The journals follow a box by its line's words, so one that was reworded is settled here."""
    lines = document.lines.copy()
    for step in document.steps:
        twin = other.step(step.id)
        if twin and twin.done != step.done and twin.block.label != step.block.label:
            lines[step.block.start] = ticked(lines[step.block.start], traces.mark_for(step.id))
    return Document("".join(lines))


def _make_again(restored: Restored, edit: NotesEdit, withdrawn: set[str]) -> None:
    before = restored.document
    if isinstance(edit, Answer) and edit.is_in(before):
        return
    if (lines := edit.apply(before)) == before.lines:
        return
    after = Document("".join(lines))
    if withdrawn and (new := keys_of(after) - keys_of(before)) and new <= withdrawn:
        return
    restored.document = after
    restored.put_back.append(edit)
