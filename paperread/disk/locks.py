"""Keeps two threads or processes from changing the same files at once."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from paperread.disk import files


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock that is named after a path. The same thread may take it again.

    Its file is in the system's temporary folder, so it leaves nothing beside a user's own files,
    and binds processes that use different libraries and caches.
    """
    import tempfile

    from filelock import FileLock

    owner_and_path = os.path.expanduser("~") + os.path.normcase(os.path.realpath(path))  # noqa: PTH111
    name = hashlib.sha256(os.fsencode(owner_and_path)).hexdigest()[:16]
    with FileLock(Path(tempfile.gettempdir()) / f"paperread-{name}.lock", is_singleton=True):
        yield


def locked_file(path: Path) -> AbstractContextManager[None]:
    """Hold the lock on the folder that a file is really in, creating that folder if need be."""
    return locked(files.make_folder(Path(os.path.realpath(path)).parent))
