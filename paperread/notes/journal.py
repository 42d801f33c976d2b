"""Each machine's journal of the changes that it has made to a paper's notes, one JSON value a line.

An entry holds what the reader typed, or says which lines came and went with a write. It is only
ever added to, so what was typed can always be got back. Git ignores it.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from paperread import system
from paperread.disk import files, logs
from paperread.errors import FileError
from paperread.library import LOCAL
from paperread.library.folders import Folder
from paperread.model.plain_data import rebuild
from paperread.notes.corrections import NewCorrection, RemovedCorrection
from paperread.notes.editing import Answer, NotesEdit, Ticks, Unticks
from paperread.notes.highlights import NewHighlight, RemovedHighlight
from paperread.notes.moving import Move
from paperread.notes.receipts import Receipts, receipt_of
from paperread.notes.terms import NewTerm
from paperread.notes.versions import OtherVersion

_KEY_FIELDS = ("came", "wrote", "went", "dropped")
_KINDS: dict[str, Any] = {
    "answer": Answer,
    "ticks": Ticks,
    "unticks": Unticks,
    "term": NewTerm,
    "highlight": NewHighlight,
    "unhighlight": RemovedHighlight,
    "correction": NewCorrection,
    "uncorrection": RemovedCorrection,
    "version": OtherVersion,
    "move": Move,
}


@dataclass(frozen=True)
class JournalEntry:
    machine: str
    time: int  # in milliseconds, and later than the machine's entry before
    edit: NotesEdit | None = None  # None for a write
    came: tuple[str, ...] = ()  # the keys of lines
    wrote: tuple[str, ...] = ()  # of those, the ones that cannot have come from another machine
    went: tuple[str, ...] = ()  # which the reader deleted
    dropped: tuple[str, ...] = ()  # which a save lacked because it was older than they are


class Journal:
    """As it is when first asked. In a synced folder, other machines' journals are read too."""

    def __init__(self, folder: Folder) -> None:
        self._home = folder.home
        self._folder = folder.home / LOCAL / "typed" / folder.path.name

    @cached_property
    def machine(self) -> str:
        """It cannot be stored in the library, which a sync tool copies whole."""
        name = os.fsencode(f"{system.machine_and_user()} {os.path.realpath(self._home)}")
        return f"{zlib.crc32(name):08x}"

    @property
    def path(self) -> Path:
        return self._folder / f"{self.machine}.log"

    @cached_property
    def entries(self) -> list[JournalEntry]:
        return sorted(self._read(), key=lambda entry: entry.time)

    @property
    def own(self) -> list[JournalEntry]:
        return [entry for entry in self.entries if entry.machine == self.machine]

    @property
    def last_write(self) -> int:
        return max((entry.time for entry in self.own if not entry.edit), default=0)

    def moves_after(self, moment: int) -> list[Move]:
        return [e.edit for e in self.own if e.time > moment and isinstance(e.edit, Move)]

    def next_time(self, receipts: Receipts) -> int:
        """Now, unless the clock has been put back."""
        known = [receipt_of(receipts, self.machine), *(entry.time for entry in self.own)]
        return max(time.time_ns() // 10**6, max(known) + 1)

    def missed_by(self, receipts: Receipts) -> list[JournalEntry]:
        """This machine's edits that notes with these receipts have not received."""
        edits = (entry for entry in self.own if entry.edit)
        return [entry for entry in edits if entry.time > receipt_of(receipts, entry.machine)]

    def withdrawn(self) -> set[str]:
        """The keys of lines that this machine has seen the reader delete."""
        gone: set[str] = set()
        for entry in self.own:
            gone.difference_update(entry.came)
            gone.update(entry.went)
        return gone

    def known_to(self, receipts: Receipts) -> set[str]:
        """The keys of lines that notes with these receipts have had, and nobody wrote since."""
        known: set[str] = set()
        for entry in self._received_by(receipts):
            known.update(entry.came)
            known.difference_update(entry.dropped)
        later = (entry for entry in self.entries if entry.time > receipts.get(entry.machine, 0))
        return known.difference(*(entry.wrote for entry in later))

    def write_of(
        self, found: Set[str], left: Set[str], receipts: Receipts, now: int
    ) -> JournalEntry:
        """The entry for a write, from the keys that it found and left and the receipts it found."""
        held, had = self._held_by(receipts | {self.machine: now}), self._held_by(receipts)
        deleted = {key for entry in self._received_by(receipts) for key in entry.went}
        came, gone = left - held, held - left
        wrote = {key for key in came if key not in found or key in deleted}
        return JournalEntry(
            self.machine, now, None, *map(_listed, (came, wrote, gone & had, gone - had))
        )

    def look_at(self, keys: Set[str], receipts: Receipts) -> JournalEntry | None:
        """The entry for notes that need no write, if lines were deleted or restored."""
        held, last = self._held_by(receipts), receipts.get(self.machine)
        came, went = self.withdrawn() & keys, held - keys
        if not last or not (came or went):
            return None
        return JournalEntry(self.machine, last, came=_listed(came), went=_listed(went))

    def add(self, entries: Sequence[JournalEntry]) -> None:
        """The caller holds the paper's lock."""
        files.make_folder(files.inside(self._home, self._folder))
        logs.add_lines(self._home, self.path, [_line(entry) for entry in entries], private=True)

    def _received_by(self, receipts: Receipts) -> list[JournalEntry]:
        return [entry for entry in self.entries if entry.time <= receipts.get(entry.machine, 0)]

    def _held_by(self, receipts: Receipts) -> set[str]:
        held: set[str] = set()
        for entry in self._received_by(receipts):
            held.update(entry.came)
            held.difference_update(entry.went, entry.dropped)
        return held

    def _read(self) -> Iterator[JournalEntry]:
        for path in sorted(self._folder.glob("*.log")):
            with suppress(FileError):  # it is another user's
                for line in logs.all_lines(self._home, path):
                    with suppress(ValueError, TypeError, KeyError, RecursionError):
                        yield _entry(path.stem, json.loads(line))


def _listed(keys: Set[str]) -> tuple[str, ...]:
    return tuple(sorted(keys))


def _line(entry: JournalEntry) -> str:
    fields: dict[str, Any] = {name: " ".join(getattr(entry, name)) for name in _KEY_FIELDS}
    for name, kind in _KINDS.items():
        if isinstance(entry.edit, kind):
            fields = {"kind": name, **asdict(entry.edit)}
    line = json.dumps({"time": entry.time, **fields}, ensure_ascii=False)
    return line.encode("utf-8", "backslashreplace").decode()


def _entry(machine: str, fields: dict[str, Any]) -> JournalEntry:
    moment = int(fields["time"])
    if "kind" not in fields:
        keys = (tuple(str(fields[name]).split()) for name in _KEY_FIELDS)
        return JournalEntry(machine, moment, None, *keys)
    given = {name: value for name, value in fields.items() if name not in ("time", "kind")}
    if "highlight" in given:  # which earlier releases wrote without these fields
        given["highlight"] = {"is_struck": False} | given["highlight"]
    if fields["kind"] == "highlight":
        given.setdefault("version", None)
    if not (edit := rebuild(_KINDS[fields["kind"]], given)):
        raise ValueError("not an edit")
    return JournalEntry(machine, moment, edit)
