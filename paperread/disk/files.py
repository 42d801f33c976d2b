"""Writes that leave either the old file or the new one, whenever they are interrupted."""

import os
import re
import shutil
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
_USUAL_FILE, _PRIVATE_FILE, _PRIVATE_FOLDER = 0o666, 0o600, 0o700


@contextmanager
def drafting(target: Path, private: bool = False) -> Iterator[tuple[BinaryIO, Path]]:
    """Yield a new file beside `target`, and its path. Whatever is left there is then deleted.

    It has the mode and the owner of an existing target. One that may not be written to is refused,
    although a rename could replace it. With `private`, only its owner can read it.
    """
    remove_partials(target.parent)
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}-{os.urandom(4).hex()}.part")
    old = _replaceable(target)
    mode = _PRIVATE_FILE if private or old else _USUAL_FILE
    try:
        with open(partial, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old and not private:
                system.copy_owner(old, partial)
                partial.chmod(stat.S_IMODE(old.st_mode))
            yield file, partial
    finally:
        with suppress(OSError):
            partial.unlink()


def _replaceable(path: Path) -> os.stat_result | None:
    """The status of the file that is to be replaced. None for a link, or if there is none."""
    try:
        if stat.S_ISLNK((status := path.lstat()).st_mode):
            return None
        if not stat.S_ISREG(status.st_mode):
            raise FileError(f"{path} is not an ordinary file. Name a file to write to.")
        os.close(system.patiently(lambda: os.open(path, os.O_WRONLY)))
    except FileNotFoundError:
        return None
    return status


def finish(file: BinaryIO) -> None:
    """Close a draft once all of it is on the disk."""
    if not file.closed:
        file.flush()
        os.fsync(file.fileno())
        file.close()


@contextmanager
def replacing(path: Path, follow: bool = False, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` when the block ends without an error.

    With `follow`, which is for a file that the user named, a symlink is followed and stays a link.
    Otherwise the link itself is replaced.
    """
    target = Path(os.path.realpath(path)) if follow else path
    with failing_to(f"write {path}"), drafting(target, private) as (file, partial):
        yield file
        finish(file)
        system.patiently(lambda: partial.replace(target))


def write_bytes(path: Path, data: bytes, follow: bool = False, private: bool = False) -> None:
    with replacing(path, follow, private) as file:
        file.write(data)


def write_text(path: Path, text: str, private: bool = False) -> None:
    write_bytes(path, text.encode("utf-8"), private=private)


def copy(path: Path, target: Path) -> None:
    with path.open("rb") as original, replacing(target) as file:
        shutil.copyfileobj(original, file)


def append(path: Path, more: bytes, private: bool = False) -> None:
    """Add to the end of a file, or create it. A write that fails is taken back."""
    is_new, mode = not os.path.lexists(path), _PRIVATE_FILE if private else _USUAL_FILE

    def opener(name: str, flags: int) -> int:
        return system.patiently(lambda: os.open(name, flags, mode))

    try:
        with failing_to(f"write {path}"), open(path, "ab", buffering=0, opener=opener) as file:
            size = file.tell()
            try:
                while more:
                    more = more[file.write(more) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise
    finally:
        with suppress(OSError):
            if is_new and not path.stat().st_size:
                path.unlink()


def move(path: Path, target: Path) -> None:
    """Rename a file or a folder."""
    with failing_to(f"move {path}"):
        system.patiently(lambda: path.replace(target))


def make_folder(path: Path) -> Path:
    with failing_to(f"create the folder {path}"):
        path.mkdir(parents=True, exist_ok=True)
    return path


def make_private_folder(path: Path) -> Path:
    """Create a folder that only its owner can look into, or make one so. Raises OSError."""
    path.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
    keep_private(path)
    return path


def keep_private(path: Path) -> None:
    """Take away whatever rights others have to a file or a folder."""
    if (mode := stat.S_IMODE(path.stat().st_mode)) & ~stat.S_IRWXU:
        path.chmod(mode & stat.S_IRWXU)


@contextmanager
def failing_to(doing: str) -> Iterator[None]:
    """Turn a failure of the file system into one line. `doing` is such as "write refs.bib"."""
    try:
        yield
    except OSError as error:
        raise FileError(describe_os_error(error, doing)) from error


def is_inside(library: Path, path: Path) -> bool:
    """Whether a path is in the library once every link on the way is followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(library))


def inside(library: Path, path: Path) -> Path:
    """Return a path of our own naming, unless a link on the way to it leads out of the library."""
    if not is_inside(library, path):
        link = next((part for part in (path, *path.parents) if part.is_symlink()), path)
        raise FileError(
            f"{link} is a link that leads out of the library, so it is not followed. "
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
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))
