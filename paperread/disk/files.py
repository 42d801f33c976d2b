"""Writes that leave either the old file or the new one, whenever they are interrupted."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from paperread import system
from paperread.errors import FileError, describe_os_error

_PARTIAL = re.compile(r"\..+\.(\d+)-[0-9a-f]{8}\.part")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` when the block ends without an error.

    A symlink is followed and stays a link. An existing file keeps its mode and its owner, and
    one that may not be written to is refused, although a rename could replace it.
    """
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        old = target.stat() if os.path.lexists(target) else None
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


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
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
        write_bytes(path, old + more)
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


def remove_partials(folder: Path) -> None:
    """Delete the partial files that killed processes left in `folder`."""
    with suppress(OSError):
        for path in folder.iterdir():
            if (found := _PARTIAL.fullmatch(path.name)) and not system.is_running(int(found[1])):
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
