"""Reads the TeX files of a source into memory. Nothing is ever unpacked to disk."""

import gzip
import posixpath
import re
import tarfile
import zlib
from pathlib import Path
from typing import IO, cast

from paperread.disk.text import plain_text
from paperread.extract import limits

_TEXT = re.compile(r"(?i).*\.(tex|ltx|latex|sty|bbl|def|inc|txt)|(.*/)?[^./]+")
_ONLY_FILE = "main.tex"
_HEADER_BYTES = 2**14  # for one member, with its long name and its extended attributes


class _TooLargeError(Exception):
    pass


class _Metered:
    """A file that keeps tarfile within the limits, whatever the headers in it claim."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile) -> None:
        self._file, self.tell = file, file.tell
        self.allowed = _HEADER_BYTES  # what may be read, and so be held in memory, from now on

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self.allowed:
            raise _TooLargeError
        self.allowed -= size
        return self._file.read(size)

    def seek(self, position: int) -> int:
        if not self.tell() - 1 <= position <= limits.ARCHIVE_BYTES:
            raise _TooLargeError
        return self._file.seek(position)


def read_source(path: Path, warnings: list[str]) -> dict[str, str]:
    """The text of each file that TeX might read, by its path within the source."""
    files: dict[str, str] = {}
    try:
        with path.open("rb") as raw:
            zipped = raw.read(2) == b"\x1f\x8b"
            raw.seek(0)
            file = gzip.GzipFile(fileobj=raw) if zipped else raw
            head = file.read(512)
            file.seek(0)
            if _is_tar(head):
                _read_tar(_Metered(file), files)
            elif not head.startswith(b"%PDF"):
                data = file.read(limits.SOURCE_BYTES + 1)
                files[_ONLY_FILE] = plain_text(data[: limits.SOURCE_BYTES])
                if len(data) > limits.SOURCE_BYTES:
                    raise _TooLargeError
    except _TooLargeError:
        warnings.append("The source unpacks to more than the limit, so only a part was read.")
    except (OSError, EOFError, ValueError, RecursionError, zlib.error, tarfile.TarError):
        warnings.append("The source is damaged, so only a part of it, if any, was read.")
    return files


def _is_tar(head: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(head, "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def _read_tar(file: _Metered, files: dict[str, str]) -> None:
    room, skipped = limits.SOURCE_BYTES, False
    with tarfile.open(fileobj=cast(IO[bytes], file), mode="r:") as archive:
        for count, member in enumerate(archive):
            if count >= limits.ARCHIVE_MEMBERS or member.size < 0 or member.issparse():
                raise _TooLargeError
            file.allowed = _HEADER_BYTES
            name = posixpath.normpath(member.name)
            if not member.isreg() or not _TEXT.fullmatch(name) or name.startswith(("/", "../")):
                continue
            if member.size > (room if name.endswith(".tex") else min(room, 2**19)):
                skipped = skipped or name.endswith(".tex")
            elif content := archive.extractfile(member):
                file.allowed += member.size
                files[name] = plain_text(content.read())
                room -= member.size
    if skipped:
        raise _TooLargeError


def main_files(files: dict[str, str]) -> list[str]:
    """Those that begin a document, the likeliest first. Templates and replies are shorter."""

    def merit(name: str) -> tuple[bool, bool, int]:
        text = re.sub(r"(?m)^[ \t]*%.*", "", files[name]) if "%" in files[name] else files[name]
        inputs = len(re.findall(r"\\(?:input|include|subfile)\b", text))
        whole = bool(re.search(r"\\document(class|style)", text))
        part = bool(re.search(r"\{(standalone|subfiles)\}", text[:300])) and not inputs
        built = posixpath.splitext(name)[0] + ".bbl" in files
        return whole and not part, whole and built, len(text) + 8000 * inputs

    merits = {name: merit(name) for name in files if not name.endswith((".sty", ".bbl"))}
    ranked = sorted((name for name in merits if "\\" in files[name]), key=merits.__getitem__)[::-1]
    return [name for name in ranked if merits[name][0]] or ranked[:1]
