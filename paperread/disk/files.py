"""Writes that leave either the old file or the new one, whenever they are interrupted."""

import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from paperread import system
from paperread.errors import FileError, describe_os_error

_PARTIAL = re.compile(r"\..+\.(\d+)-[0-9a-f]{8}\.part")
_ABANDONED_SECONDS = 3600


@contextmanager
def replacing(path: Path, follow: bool = False) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` when the block ends without an error.

    With `follow`, which is for a file that the user named, a symlink is followed and stays a link.
    Otherwise the link itself is replaced. An existing file keeps its mode and its owner, and one
    that may not be written to is refused, although a rename could replace it.
    """
    target = Path(os.path.realpath(path)) if follow else path
    remove_partials(target.parent)
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        is_replaced_link = target.is_symlink() and not follow
        old = target.stat() if os.path.lexists(target) and not is_replaced_link else None
        if old:
            if not stat.S_ISREG(old.st_mode):
                raise FileError(f"{path} is not an ordinary file. Name a file to write to.")
            os.close(os.open(target, os.O_WRONLY))
        with partial.open("x+b") as file:
            if old:
                system.copy_owner(old, partial)
                partial.chmod(stat.S_IMODE(old.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise FileError(describe_os_error(error, f"write {path}")) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_bytes(path: Path, data: bytes, follow: bool = False) -> None:
    with replacing(path, follow) as file:
        file.write(data)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode("utf-8"))


def extend(path: Path, old: bytes, more: bytes) -> None:
    """Add to a file that holds `old`.

    A rename would part a file from its hard links, and needs a folder that can be written to.
    In those two cases the bytes are appended in place, and taken back if that fails.
    """
    real = Path(os.path.realpath(path))
    if not real.exists() or (real.stat().st_nlink == 1 and os.access(real.parent, os.W_OK)):
        write_bytes(path, old + more, follow=True)
        return
    try:
        with real.open("ab", buffering=0) as file:
            size = file.tell()
            try:
                while more:
                    more = more[file.write(more) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise
    except OSError as error:
        raise FileError(describe_os_error(error, f"write {path}")) from error


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(describe_os_error(error, f"create the folder {path}")) from error
    return path


def inside(library: Path, path: Path) -> Path:
    """Return a path of our own naming, unless a link on the way to it leads out of the library."""
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(library)):
        link = next((part for part in (path, *path.parents) if part.is_symlink()), path)
        raise FileError(
            f"{link} is a link that leads out of the library, so nothing is written through it. "
            "Put what it points to in its place, or delete it."
        )
    return path


def remove_partials(folder: Path) -> None:
    """Delete the partial files that killed processes left in `folder`."""
    with suppress(OSError):
        for path in folder.iterdir():
            if found := _PARTIAL.fullmatch(path.name):
                # After a restart, or on another machine, its number may be another process's.
                is_old = time.time() - path.lstat().st_mtime > _ABANDONED_SECONDS
                if is_old or not system.is_running(int(found[1])):
                    path.unlink(missing_ok=True)


def stamp(path: Path | str) -> int | None:
    """A number that changes when the file does, or None if it is not there.

    The change time moves even when a tool restores the modification time.
    """
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size))
