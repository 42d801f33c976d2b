"""Keeps two threads or processes from changing the files of one folder at once."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from paperread import system
from paperread.disk import files

Say = Callable[[str], None]

_RETRY_SECONDS = 0.005
_SILENT_SECONDS = 1.0  # of waiting, after which it is worth a word


class _Held(threading.local):
    def __init__(self) -> None:
        self.folders: set[tuple[int, int]] = set()  # by device and inode


_held = _Held()


@contextmanager
def locked(folder: Path, say: Say) -> Iterator[None]:
    """Hold the lock on a folder. The same thread may take it again. `say` is told of a long wait.

    The lock is the same for every user, environment and spelling of the path.
    """
    with files.failing_to(f"lock the folder {folder}"):
        status = folder.stat()
        identity = status.st_dev, status.st_ino
        unlock = None if identity in _held.folders else _take(folder, say)
    if not unlock:
        yield
        return
    _held.folders.add(identity)
    try:
        yield
    finally:
        _held.folders.remove(identity)
        unlock()


def locked_file(path: Path, say: Say) -> AbstractContextManager[None]:
    """Hold the lock on the folder that a file is really in, creating that folder if need be."""
    return locked(files.make_folder(Path(os.path.realpath(path)).parent), say)


def _take(folder: Path, say: Say) -> Callable[[], object]:
    began, is_said = time.monotonic(), False
    while not (unlock := system.try_lock(folder)):
        if not is_said and time.monotonic() - began > _SILENT_SECONDS:
            say(f"Waiting for another paperread, which is working in {folder}.")
            is_said = True
        time.sleep(_RETRY_SECONDS)
    return unlock
