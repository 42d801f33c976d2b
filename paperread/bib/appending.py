"""Adds entries to the end of a person's .bib file, and changes no byte that is there."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from paperread.bib.entries import Entry
from paperread.bib.escaping import exactly
from paperread.bib.identity import Citations
from paperread.bib.keys import free_key
from paperread.bib.reading import LARGEST, BibFile, FileEntry, group_end, read_bib_or_empty
from paperread.bib.upgrading import is_preprint
from paperread.disk import files
from paperread.disk.editors import BeingSavedError, read_saved
from paperread.disk.locks import locked_file
from paperread.disk.text import STRAY_BYTE, Decoded
from paperread.errors import Remedy
from paperread.model.paper import Paper
from paperread.model.text import counted, one_line
from paperread.model.watcher import Watcher


@dataclass(frozen=True)
class Cited:
    paper: Paper
    key: str  # the one to use with this file
    entry: Entry | None = None  # what was added, if anything was
    line: int | None = None  # where the file cited it already
    as_preprint: bool = False  # whether that entry names no journal or conference

    @property
    def keyed(self) -> Paper:
        """The paper under this file's key."""
        return self.paper if self.key == self.paper.key else replace(self.paper, key=self.key)


def append(
    path: Path,
    papers: Sequence[Paper],
    watcher: Watcher,
    write: Callable[[Paper], Entry],
    known_keys: Mapping[str, str],
) -> list[Cited]:
    """Add those of the papers that the file does not cite yet, creating it if need be.

    `known_keys` are those under which the file is known to have papers, by the paper's id.
    """
    with locked_file(path, watcher.waiting):
        bib = read_bib_or_empty(path)
        _warn_of_odd_entries(path, bib, watcher)
        result = [
            cited if cited.line else replace(cited, entry=write(cited.keyed))
            for cited in keys_in(path, bib, papers, watcher, known_keys)
        ]
        add_entries(path, bib.decoded, [cited.entry for cited in result if cited.entry])
    return result


def keys_in(
    path: Path,
    bib: BibFile,
    papers: Sequence[Paper],
    watcher: Watcher,
    known_keys: Mapping[str, str],
) -> Iterator[Cited]:
    """For each paper, the key of its entry in the file, or else one that is free there."""
    citations, keys = Citations(bib.entries), bib.used_keys
    # Of several entries under one key, only the first is ever typeset.
    first = {entry.key.lower(): entry for entry in reversed(bib.entries) if entry.key}
    for paper in papers:
        found = list(citations.of(paper))
        if known := first.get(known_keys.get(paper.id, "").lower()):
            found.append(known)
        usable = [entry for entry in found if first.get(entry.key.lower()) is entry]
        if usable:
            best = min(usable, key=lambda e: (e.error is not None, e.key != paper.key))
            yield Cited(paper, best.key, None, best.line, is_preprint(best.type, best.fields))
            continue
        if found:
            watcher.warn(
                f"{path}, line {found[0].line}, is the same paper but has no key of its own, "
                "so it cannot be cited. You can delete it."
            )
        key = free_key(paper.key, lambda key: key.lower() in keys)
        keys.add(key.lower())
        yield Cited(paper, key)


def add_entries(path: Path, old: Decoded, entries: Sequence[Entry]) -> None:
    """Write entries after `old`, the file's present content. The caller holds the lock."""
    if not entries:
        return
    ending = old.text[-4:].replace("\r\n", "\n").replace("\r", "\n")
    gap = "\n" * max(2 - len(ending) + len(ending.rstrip("\n")), 0) if old.text else ""
    new = gap + "\n".join(map(str, entries))
    if not new.isascii() and STRAY_BYTE.search(old.text):  # UTF-8 would garble in an 8-bit file
        new = re.sub(r"[^\x00-\x7f]", lambda found: exactly(found[0]) or found[0], new)
    new = new.replace("\r\n", "\n").replace("\n", old.newline)
    if (read_saved(path, LARGEST) if path.exists() else b"") != old.encode(old.text):
        raise BeingSavedError(path)
    files.append(path, old.encode(new)[len(old.mark) :])


def _warn_of_odd_entries(path: Path, bib: BibFile, watcher: Watcher) -> None:
    if bib.conflict_lines:
        watcher.warn(f"{path}, line {bib.conflict_lines[0]}, has a merge conflict. Resolve it.")
    broken = [entry for entry in bib.entries if entry.error]
    if not broken:
        return
    more = f", nor do {counted(len(broken) - 1, 'other')}" if len(broken) > 1 else ""
    first, last = broken[0], broken[-1]
    watcher.warn(
        f"{path}, line {first.line}: {_opening(bib, first)} does not parse{more}. It was left as "
        "it is.",
        Remedy("See why", "bib_check", str(path), offline=True),
    )
    text = bib.decoded.text
    if last is bib.entries[-1] and group_end(text, text.find("{", last.start)) is None:
        watcher.warn(
            f"{path}, line {last.line}: a brace is never closed, so BibTeX may miss every entry "
            "after it. Close it."
        )


def _opening(bib: BibFile, entry: FileEntry) -> str:
    return one_line(bib.decoded.text[entry.start : entry.end].splitlines()[0][:50])
