"""Everything that differs between Linux, macOS and Windows."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def copy_owner(original: os.stat_result, path: Path) -> None:
    """Give `path` the owner and group of another file, as far as this user may."""
    if sys.platform != "win32":
        for owner, group in ((-1, original.st_gid), (original.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)


def is_running(pid: int) -> bool:
    """Whether a process exists.

    Always False on Windows, where signal 0 is Ctrl-C. The callers delete a process's files,
    which Windows refuses for as long as it has them open.
    """
    if sys.platform == "win32":
        return False
    try:
        os.kill(pid, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True


def limit_own_memory(size: int) -> None:
    """Make this process get a MemoryError beyond `size` bytes, however much it merely maps."""
    _limit(DATA=size)


def limit_this_process(memory: int, cpu_seconds: int) -> None:
    """Cap this process's address space and processor time, and let it leave no core file."""
    _limit(AS=memory, CPU=cpu_seconds, CORE=0)


def _limit(**caps: int) -> None:
    """Only where the system enforces such limits."""
    if sys.platform != "win32":
        import resource

        for name, cap in caps.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (cap, cap))
