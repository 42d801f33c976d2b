"""Everything that differs between Linux, macOS and Windows."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

_T = TypeVar("_T")
_SCANNER_SECONDS, _RETRY_SECONDS = 5.0, 0.02
_ERROR_ACCESS_DENIED, _ERROR_SHARING_VIOLATION, _ERROR_ALREADY_EXISTS = 5, 32, 183
# FILE_READ_DATA; FILE_SHARE_READ and FILE_SHARE_DELETE; OPEN_EXISTING
_READ_WITHOUT_WRITERS = (0x1, 0x1 | 0x4, None, 3, 0, None)
_NO_HANDLE = -1
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2  # macOS calls it RENAME_SWAP


def patiently(operation: Callable[[], _T]) -> _T:
    """Run a file operation. Windows refuses one while a virus scanner or OneDrive has the file."""
    deadline = time.monotonic() + _SCANNER_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        try:
            return operation()
        except PermissionError:
            time.sleep(_RETRY_SECONDS)
    return operation()


def try_lock(folder: Path) -> Callable[[], object] | None:
    """Lock a folder and return what unlocks it, or None if another has it.

    The kernel knows the lock by the folder itself, makes no file, and lifts it if its holder dies.
    """
    if sys.platform == "win32":
        import ctypes

        kernel, status = ctypes.WinDLL("kernel32", use_last_error=True), folder.stat()
        kernel.CreateMutexW.restype = ctypes.c_void_p
        name = f"Global\\paperread-{status.st_dev:x}-{status.st_ino:x}"
        handle, code = kernel.CreateMutexW(None, False, name), ctypes.get_last_error()
        if not handle and code != _ERROR_ACCESS_DENIED:  # which another user's lock gives
            raise ctypes.WinError(code)
        unlock = partial(kernel.CloseHandle, ctypes.c_void_p(handle))
        if handle and code != _ERROR_ALREADY_EXISTS:  # it belongs to whoever created it
            return unlock
        unlock()
        return None
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError):
            return None
        raise

    def release() -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)  # a forked child may share the descriptor
        os.close(descriptor)

    return release


def has_writer(path: Path) -> bool | None:
    """Whether any program has a file open for writing. None where the system does not tell."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = ctypes.c_ssize_t
        handle = kernel.CreateFileW(str(path), *_READ_WITHOUT_WRITERS)
        if handle == _NO_HANDLE:
            return ctypes.get_last_error() == _ERROR_SHARING_VIOLATION or None
        kernel.CloseHandle(ctypes.c_void_p(handle))
        return False
    if sys.platform != "linux":
        return None
    import fcntl
    import signal

    with path.open("rb") as file:
        try:
            # A writer that arrives during the lease raises a signal, by default a fatal one.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except BlockingIOError:
            # Network file systems refuse every lease in the same way, so ask about a new file too.
            return True if _grants_leases(path.parent) else None
        except OSError:
            return None
    return False


def _grants_leases(folder: Path) -> bool:
    if sys.platform != "linux":
        return False
    import fcntl
    import tempfile

    with suppress(OSError), tempfile.TemporaryFile(dir=folder) as file:
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        return True
    return False


def exchange(one: Path, other: Path) -> bool:
    """Let two files trade names in one step. False if that cannot be done here."""
    if sys.platform == "win32":
        return False
    import ctypes

    libc, first, second = ctypes.CDLL(None), os.fsencode(one), os.fsencode(other)
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(_AT_FDCWD, first, _AT_FDCWD, second, _RENAME_EXCHANGE)
    return hasattr(libc, "renamex_np") and not libc.renamex_np(first, second, _RENAME_EXCHANGE)


def machine_and_user() -> str:
    """Names this account on this machine, whatever the environment says."""
    import socket

    if sys.platform == "win32":
        return socket.gethostname()
    return f"{socket.gethostname()} {os.getuid()}"


def copy_owner(original: os.stat_result, path: Path) -> None:
    """Give `path` the owner and group of another file, as far as this user may."""
    if sys.platform != "win32":
        for owner, group in ((-1, original.st_gid), (original.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)


def is_running(pid: int) -> bool:
    """Whether a process may exist. Always True on Windows, where signal 0 is Ctrl-C."""
    if sys.platform == "win32":
        return True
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
