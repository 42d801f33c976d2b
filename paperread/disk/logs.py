"""Files whose lines stand each by itself, so that two machines' versions merge by being joined."""

from pathlib import Path

from paperread.disk import files
from paperread.disk.copies import copies_of
from paperread.disk.text import decode, plain_text, read_bytes

_LARGEST = 64 * 2**20


def lines_of(library: Path, path: Path) -> dict[Path, list[str]]:
    """The lines of a log in the library, and of each copy that a sync tool has made of it."""
    paths = [*([files.inside(library, path)] if path.exists() else []), *copies_of(path)]
    return {path: plain_text(read_bytes(path, _LARGEST)).split("\n") for path in paths}


def all_lines(library: Path, path: Path) -> list[str]:
    """The same in one list, without the blank ones."""
    return [line for lines in lines_of(library, path).values() for line in lines if line.strip()]


def add_lines(library: Path, path: Path, lines: list[str], private: bool = False) -> None:
    """No byte that is there changes. The caller holds the lock."""
    data = read_bytes(path, _LARGEST) if files.inside(library, path).exists() else b""
    old = decode(data)
    gap = "" if not old.text or old.text.endswith(("\n", "\r")) else "\n"
    new = gap + "".join(f"{line}\n" for line in lines)
    files.append(path, old.encode(new)[len(old.mark) :], private)
