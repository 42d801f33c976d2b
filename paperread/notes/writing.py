"""Changes a notes file that an editor may have open.

A change is made to the file as it is at that moment, and never replaces a save that it has not
seen. What the reader typed also goes into the journal, from which it is put back.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from paperread.disk import editors
from paperread.disk.editors import BeingSavedError
from paperread.disk.locks import locked, locked_file
from paperread.errors import FileError, PaperreadError, Remedy
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model import front_matter
from paperread.model.text import counted, first_few, one_line, shorten
from paperread.notes.authorship import remember, written_lines
from paperread.notes.document import Document
from paperread.notes.editing import Answer, NotesEdit, Unticks
from paperread.notes.encoding import decode_notes, encode_notes
from paperread.notes.journal import Journal, JournalEntry
from paperread.notes.moving import Move
from paperread.notes.reading import LARGEST, Restored, check_belongs, restore
from paperread.notes.receipts import START, receipts_in, with_more_receipts, with_receipts
from paperread.notes.traces import Traces
from paperread.notes.versions import keys_of

Change = Callable[[Document], list[str]]

_QUOTED_ANSWERS, _QUOTED_LENGTH = 3, 60


class NotesWriter:
    """For a paper's notes, or for the file at `path`. A second file has no journal."""

    def __init__(
        self,
        library: Library,
        folder: Folder,
        path: Path | None = None,
        keeps_receipts: bool = False,
    ) -> None:
        """`keeps_receipts` is for a refresh, which promises to change no line."""
        self._library, self._folder = library, folder
        self._with_receipts = with_more_receipts if keeps_receipts else with_receipts
        self._path = path or folder.notes
        self.is_second = self._path != folder.notes and bool(folder.held_notes)
        self._is_named = path is not None

    @property
    def path(self) -> Path:
        """A note in the vault may be renamed while it is being written to."""
        if not self._is_named and (note := self._folder.vault_note):
            self._path = note.path
        return self._path

    def edit(self, *edits: NotesEdit) -> Document | None:
        """Make the reader's changes. None if they have to wait in the journal for an editor."""
        if moves := self._later_moves():
            for move in moves:
                edits = tuple(map(move.translated, edits))
            self._write(edits, None, editors.SAVE_SECONDS)
            raise self._moved()
        try:
            return self._write(edits, None, editors.SAVE_SECONDS)
        except BeingSavedError:
            if self.is_second:
                raise
        self._library.make_local_folder()
        with locked(self._folder.path, self._library.waiting):
            journal = Journal(self._folder)
            journal.add(_entries(journal, edits, journal.next_time({})))
        self._library.warn(
            f"{self.path} is missing, empty or being saved. What you wrote is kept in "
            f"{journal.path}, and goes into the notes as soon as they are whole."
        )
        return None

    def mend(self, seconds: float = editors.SAVE_SECONDS) -> Document:
        """Write in whatever the file lacks. Raises BeingSavedError after waiting `seconds`."""
        if self._later_moves():
            raise self._moved()
        return self._write((), None, seconds)

    def change(self, change: Change) -> Document:
        """Make a change that can be asked for again, and so is not kept in the journal."""
        return self._write((), change, editors.SAVE_SECONDS)

    def set_property(self, name: str, value: str | list[str]) -> None:
        """Set it in the front matter, in lines that do not count as the reader's."""

        def with_property(document: Document) -> list[str]:
            text = front_matter.with_property("".join(document.lines), name, value)
            lines = Document(text).lines
            remember(self._folder, set(lines) - set(document.lines), self._library.waiting)
            return lines

        self.change(with_property)

    def create(self, text: str, replaces_earlier: bool) -> bool:
        """Write new notes where there is no file, or a blank one. False if someone else has.

        What was typed goes back into a blank file, which a crash can leave. Notes that were moved
        away or deleted are begun anew.
        """
        say = self._library.waiting
        with locked(self._folder.path, say), locked_file(self.path, say):
            seen = editors.read_saved(self.path, LARGEST) if self.path.exists() else None
            if seen and decode_notes(seen, self.path).text.strip():
                return False
            journal = Journal(self._folder)
            if seen is None and not self.is_second and (replaces_earlier or journal.own):
                receipts = {START: journal.next_time({})}
                receipts |= {journal.machine: journal.last_write} if journal.own else {}
                text = "".join(with_receipts(Document(text), receipts))
                if journal.own:
                    self._library.warn(
                        f"These notes are new. What you typed before is kept in {journal.path}."
                    )
            editors.swap_in(self.path, seen, text.encode("utf-8"))
        self.mend()
        return True

    def _later_moves(self) -> list[Move]:
        """To other versions, since the caller began: it still has the old one's numbers."""
        began = self._folder.paper
        now = self._library.get(began.id) or began
        moves = Journal(self._folder).moves_after(0) if now.pdf_version != began.pdf_version else []
        return [move for move in moves if move.version > (began.pdf_version or 0)]

    def _moved(self) -> PaperreadError:
        paper = self._folder.paper
        message = "The notes have moved to a new version, with all that you wrote."
        return PaperreadError(message, paper.id, Remedy("Go on there", "read", paper.key))

    def _write(self, edits: Sequence[NotesEdit], change: Change | None, seconds: float) -> Document:
        """The locks are let go between tries, so other writers need not wait for the editor."""
        deadline, say = time.monotonic() + seconds, self._library.waiting
        if edits or change:
            self._library.prepare_for_merging()
        while True:
            try:
                with locked(self._folder.path, say), locked(self.path.resolve().parent, say):
                    document, displaced = self._try(edits, change)
                if not displaced:
                    return document
                with suppress(FileError):  # its copy is taken in by whoever comes next
                    editors.read_saved(displaced, LARGEST)
                    document = self.mend()
                return document
            except BeingSavedError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(editors.RETRY_SECONDS)

    def _try(
        self, edits: Sequence[NotesEdit], change: Change | None
    ) -> tuple[Document, Path | None]:
        seen = self._saved_bytes()
        old, journal = decode_notes(seen, self.path), Journal(self._folder)
        if not old.text.strip():
            raise BeingSavedError(self.path)
        document = Document(old.text)
        if not self._is_named:
            check_belongs(self._folder, self.path, document)
        restored = Restored(document, receipts_in(document))
        if not self.is_second:
            restored = restore(self._folder, self.path, document, journal)
        document, made = restored.document, list[NotesEdit](restored.copies.values())
        if change:
            document = Document("".join(change(document)))
        for edit in edits:
            if (lines := edit.apply(document)) != document.lines:
                document = Document("".join(lines))
                made.append(edit)
        entries = [] if self.is_second else _entries_for(journal, restored, made, document)
        receipts = restored.receipts | {entry.machine: entry.time for entry in entries[-1:]}
        if receipts != receipts_in(document):
            document = Document("".join(self._with_receipts(document, receipts)))
        new = encode_notes(old, document.lines)
        displaced = None if new == seen else editors.swap_in(self.path, seen, new)
        self._record(journal, entries, restored)
        if not self.is_second:
            self._trace_boxes(document, [*restored.put_back, *made])
        return document, displaced

    def _saved_bytes(self) -> bytes:
        try:
            return editors.read_saved(self.path, LARGEST, seconds=0)
        except FileError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                raise BeingSavedError(self.path) from error
            raise

    def _trace_boxes(self, document: Document, made: Sequence[NotesEdit]) -> None:
        """So that a merge can tell a new tick from one that was taken back."""
        unticked = {name for edit in made if isinstance(edit, Unticks) for name in edit.step_ids}
        written = written_lines(self._folder)
        if written and (traces := list(Traces(document, written).of_boxes(document, unticked))):
            remember(self._folder, traces, self._library.waiting)

    def _record(self, journal: Journal, entries: list[JournalEntry], restored: Restored) -> None:
        """After a write, which has succeeded whatever happens here."""
        warn = self._library.warn
        if entries:
            try:
                self._library.make_local_folder()
                journal.add(entries)
            except FileError as error:
                warn(f"The notes are saved, but not their journal. {error}")
        for copy in restored.copies:
            self._library.put_away(copy, self._folder.path)
            warn(f"{copy.name} was joined with {self.path.name}, and moved to the trash.")
        if restored.put_back:
            warn(f"{self.path.name} lacked {described(restored.put_back)}, now put back.")


def described(edits: Sequence[NotesEdit]) -> str:
    """Such as: your answer “Recurrence is slow.” and 1 other change."""
    typed = [one_line(edit.text) for edit in edits if isinstance(edit, Answer)]
    quoted = first_few([f"“{shorten(text, _QUOTED_LENGTH)}”" for text in typed], _QUOTED_ANSWERS)
    others = len(edits) - len(typed)
    if not typed:
        return f"{counted(others, 'change')} of yours"
    answers = f"your {'answer' if len(typed) == 1 else 'answers'} {quoted}"
    return f"{answers} and {counted(others, 'other change')}" if others else answers


def _entries_for(
    journal: Journal, restored: Restored, made: Sequence[NotesEdit], result: Document
) -> list[JournalEntry]:
    """The last has the time for the new receipt."""
    if not made and not restored.is_behind:
        look = journal.look_at(keys_of(result), restored.receipts) if journal.own else None
        return [look] if look else []
    first, found = journal.next_time(restored.receipts), keys_of(restored.document)
    write = journal.write_of(found, keys_of(result), restored.receipts, first + len(made))
    return [*_entries(journal, made, first), write]


def _entries(journal: Journal, edits: Sequence[NotesEdit], first_time: int) -> list[JournalEntry]:
    return [
        JournalEntry(journal.machine, time, edit) for time, edit in enumerate(edits, first_time)
    ]
