"""Keeps two paperread processes from changing the same files at once."""

import os
import threading
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from paperread import system
from paperread.disk import files

_held: set[tuple[int, str]] = set()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the lock on an existing folder. It may be taken again inside the block.

    The lock is on the folder itself, so it leaves no file beside a user's own, binds processes
    that use different libraries and caches, and ends with the process.
    """
    real = os.path.realpath(folder)
    mine = (threading.get_ident(), real)
    if mine in _held:
        yield
        return
    with ExitStack() as stack:
        if (descriptor := system.lock_folder(real)) is not None:
            stack.callback(os.close, descriptor)
        else:
            import tempfile

            from filelock import FileLock

            name = f"paperread-{zlib.crc32(os.fsencode(os.path.normcase(real))):08x}.lock"
            stack.enter_context(FileLock(Path(tempfile.gettempdir()) / name, mode=0o666))
        _held.add(mine)
        stack.callback(_held.discard, mine)
        yield


def locked_file(path: Path) -> AbstractContextManager[None]:
    """Hold the lock on the folder that a file is really in, creating that folder if need be."""
    return locked(files.make_folder(Path(os.path.realpath(path)).parent))
