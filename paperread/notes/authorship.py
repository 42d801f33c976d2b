"""Tells the reader's lines in a notes file from the template's.

A fingerprint of every line that a template wrote is kept in the paper's folder. It cannot be
rebuilt later, because templates and extraction change.
"""

import re
import zlib
from contextlib import suppress
from pathlib import Path

from paperread.disk import files
from paperread.disk.text import letters
from paperread.notes.document import ANCHOR, CHECKBOX, Document
from paperread.notes.markdown import unescape

FINGERPRINTS = "notes.fingerprints"
_OURS = re.compile(r"\s*(?:[>|#]|!\[|\$\$|Goal:)")


def fingerprint(line: str) -> str:
    """Ticks, bullets, spacing and anchors do not count."""
    return f"{zlib.crc32(_visible(line).encode('utf-8', 'replace')):08x}"


def written_lines(folder: Path) -> set[str]:
    with suppress(OSError):
        return set((folder / FINGERPRINTS).read_text("ascii", "replace").split())
    return set()


def remember(folder: Path, text: str) -> None:
    """Record that a template wrote these lines."""
    old = written_lines(folder)
    if new := {fingerprint(line) for line in text.splitlines()} - old:
        files.write_text(folder / FINGERPRINTS, "".join(f"{mark}\n" for mark in sorted(old | new)))


def is_own(line: str, written: set[str]) -> bool:
    return bool(line.strip()) and fingerprint(line) not in written


def own_text(document: Document, written: set[str]) -> str:
    """Return what the reader wrote. Without fingerprints, that is what stands outside our parts."""
    lines, first = document.lines, document.front_lines
    if written:
        own = [line for line in lines if is_own(line, written)]
    elif not any(block.is_planned for block in document.blocks):
        own = lines
    else:
        own = lines[first : document.blocks[0].start]
        for block in document.blocks:
            if block.kind == "ask":
                own.append(document.question(block).answer)
            elif not block.is_planned:
                own += lines[block.start : block.end]
            else:
                own += [
                    line
                    for line in lines[block.start + 1 : block.end]
                    if not _OURS.match(line) and not line.startswith((" ", "- "))
                ]
    return "\n".join(filter(None, (unescape(_visible(line)) for line in own)))


def _visible(line: str) -> str:
    line = ANCHOR.sub("", letters(line))
    box = CHECKBOX.match(line)
    return " ".join(line[box.end() if box else 0 :].split())
