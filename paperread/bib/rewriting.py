"""Shows a change to a person's .bib file as a diff, and saves it behind a backup."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path

from paperread.bib.reading import LARGEST
from paperread.disk import editors, files
from paperread.disk.locks import Say, locked
from paperread.disk.text import Decoded, letters
from paperread.errors import FileError, PaperreadError


def diff(path: Path, pieces: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yield the lines of a unified diff. Entry by entry, it takes time in proportion."""
    yield from (f"--- {path}", f"+++ {path} (mended)")
    old_line = new_line = 1
    for pair in pieces:
        old, new = (re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text) for text in pair)
        groups = SequenceMatcher(None, old, new).get_grouped_opcodes(1) if old != new else ()
        for group in groups:
            (_, i, _, j, _), (_, _, last_i, _, last_j) = group[0], group[-1]
            heading = f" {letters(old[0]).strip()[:50]}" if i else ""
            yield f"@@ -{old_line + i},{last_i - i} +{new_line + j},{last_j - j} @@{heading}"
            for kind, i, last_i, j, last_j in group:
                yield from _marked(" " if kind == "equal" else "-", old[i:last_i])
                yield from _marked("+", [] if kind == "equal" else new[j:last_j])
        old_line, new_line = old_line + len(old), new_line + len(new)


def rewrite(path: Path, old: Decoded, new: str, say: Say) -> Path:
    """Replace the text of a file that still holds `old`, and return where the backup is."""
    real = Path(os.path.realpath(path))
    with locked(real.parent, say):
        if editors.read_saved(path, LARGEST) != (before := old.encode(old.text)):
            raise FileError(
                f"{path} has changed since it was read, so it was left alone. Run this again."
            )
        with files.failing_to(f"back up and write {path}"):
            real.open("r+b").close()
            backup = _back_up(path, before)
            if real.stat().st_nlink > 1:  # a rename would part it from its other names
                _overwrite(real, before, old.encode(new))
                return backup
        try:
            editors.rewrite(path, before, old.encode(new))
        except PaperreadError:
            backup.unlink()
            raise
    return backup


def _marked(sign: str, lines: list[str]) -> list[str]:
    return [sign + letters(line).rstrip("\r\n") for line in lines]


def _back_up(path: Path, data: bytes) -> Path:
    """refs.bib.bak, then refs.bib.2.bak and so on: an earlier backup is never overwritten."""
    names = (Path(f"{path}.{number}.bak" if number > 1 else f"{path}.bak") for number in count(1))
    backup = next(name for name in names if not os.path.lexists(name) or _is_empty(name))
    with files.replacing(backup, private=True) as file:
        with suppress(OSError):
            shutil.copymode(path, file.name)
        file.write(data)
    return backup


def _is_empty(path: Path) -> bool:
    return not path.lstat().st_size


def _overwrite(path: Path, old: bytes, new: bytes) -> None:
    def put(data: bytes) -> None:
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())

    try:
        put(new)
    except BaseException:
        put(old)
        raise
