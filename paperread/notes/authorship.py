"""Tells the reader's lines in a notes file from the template's.

A fingerprint of every line that a template wrote is kept in the paper's folder. It cannot be
rebuilt later, because templates and extraction change.
"""

import re
import zlib
from collections.abc import Iterable, Set

from paperread.disk import logs
from paperread.disk.locks import Say, locked
from paperread.library import FINGERPRINTS
from paperread.library.folders import Folder
from paperread.notes.document import ANCHOR, CHECKBOX, Document, line_content
from paperread.notes.markdown import unescape

_OURS = re.compile(r"\s*(?:[>|#]|!\[|\$\$|Goal:)")


def fingerprint(line: str) -> str:
    """Ticks, bullets, spacing and anchors do not count."""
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
    line = ANCHOR.sub("", line_content(line))
    box = CHECKBOX.match(line)
    return " ".join(line[box.end() if box else 0 :].split())
