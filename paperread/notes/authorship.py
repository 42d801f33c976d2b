"""Tells the reader's lines in a notes file from the template's.

A fingerprint of every line that a template wrote is kept in the paper's folder. It cannot be
rebuilt later, because templates and extraction change.
"""

import zlib
from collections.abc import Iterable, Set

from paperread.disk import logs
from paperread.disk.locks import Say, locked
from paperread.library import FINGERPRINTS
from paperread.library.folders import Folder
from paperread.notes.attachments import as_in_library
from paperread.notes.document import ANCHOR, CHECKBOX, line_content
from paperread.notes.roles import ROLE_MARK


def fingerprint(line: str) -> str:
    """Ticks, bullets, spacing, anchors, marks and the way to an attachment do not count."""
    return f"{zlib.crc32(_visible(line).encode('utf-8', 'replace')):08x}"


def written_lines(folder: Folder) -> set[str]:
    return {line.strip() for line in logs.all_lines(folder.home, folder.path / FINGERPRINTS)}


def remember(folder: Folder, lines: Iterable[str], say: Say) -> None:
    """Record that a template wrote these lines."""
    with locked(folder.path, say):
        if new := set(map(fingerprint, lines)) - written_lines(folder):
            logs.add_lines(folder.home, folder.path / FINGERPRINTS, sorted(new))


def is_own(line: str, written: Set[str]) -> bool:
    return bool(line_content(line).strip()) and fingerprint(line) not in written


def _visible(line: str) -> str:
    line = ROLE_MARK.sub("", ANCHOR.sub("", as_in_library(line_content(line))))
    box = CHECKBOX.match(line)
    return " ".join(line[box.end() if box else 0 :].split())
