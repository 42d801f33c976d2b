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
