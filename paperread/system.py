"""Everything that differs between Linux, macOS and Windows."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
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


def lock_folder(folder: str) -> int | None:
    """Wait for a folder's lock, which lasts until the returned descriptor is closed.

    Returns None where folders cannot be locked: on Windows and on some network drives.
    """
    if sys.platform == "win32":
        return None
    import fcntl

    descriptor = None
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:
        if descriptor is not None:
            os.close(descriptor)
        return None
    return descriptor


def open_in_viewer(target: str) -> bool:
    """Hand a file or a link to the desktop's own program for it. False if there is none."""
    if sys.platform == "win32":
        try:
            os.startfile(target)
        except OSError:
            return False
        return True
    import shutil
    import subprocess

    names = ["open"] if sys.platform == "darwin" else ["xdg-open", "wslview"]
    if not (opener := next(filter(None, map(shutil.which, names)), None)):
        return False
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(
        [opener, target], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    )
    try:
        return child.wait(timeout=1) == 0
    except subprocess.TimeoutExpired:  # some openers stay for as long as the viewer does
        return True


def split_command(command: str) -> list[str]:
    """Split the value of a variable such as EDITOR into a program and its options."""
    import shlex

    if sys.platform == "win32":
        return [word.strip('"') for word in shlex.split(command, posix=False)]
    return shlex.split(command)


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


def stamps(root: Path, folders: Iterable[str], name: str, rare: bool = False) -> dict[str, int]:
    """For each of `root`'s folders that has a file `name`, a number that changes with the file.

    This is most of a search's time in a large library. So paths are resolved from an open folder
    where the system can, and a `rare` file is first asked after in a way that is cheaper to fail.
    The change time moves even when a tool restores the modification time.
    """
    found = {}
    descriptor, prefix, suffix = None, os.path.join(root, ""), os.sep + name  # noqa: PTH118
    if {os.stat, os.access} <= os.supports_dir_fd:
        with suppress(OSError):
            descriptor, prefix = os.open(root, os.O_RDONLY), ""
    stat, access = os.stat, os.access
    try:
        if rare:
            folders = [f for f in folders if access(f"{prefix}{f}{suffix}", 0, dir_fd=descriptor)]
        for folder in folders:
            try:
                status = stat(f"{prefix}{folder}{suffix}", dir_fd=descriptor)
            except (OSError, ValueError):
                continue
            found[folder] = hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    finally:
        if descriptor is not None:
            os.close(descriptor)
    return found


def stamp(path: Path) -> int | None:
    """The same number for one file, or None if it is not there."""
    return stamps(path.parent, ["."], path.name).get(".")


@contextmanager
def raw_keyboard() -> Iterator[Callable[[float], str]]:
    """Yield a function that waits some seconds for keys, as an ANSI terminal sends them.

    It raises EOFError once the terminal is gone. Ctrl-C arrives as a character.
    """
    if sys.platform == "win32":
        yield _windows_keys()
        return
    import codecs
    import select
    import termios
    import tty

    decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")

    def read(seconds: float) -> str:
        try:
            if not select.select([0], [], [], seconds)[0]:
                return ""
            data = os.read(0, 65536)
        except OSError as error:
            raise EOFError from error
        if not data:
            raise EOFError
        return decoder.decode(data)

    before = termios.tcgetattr(0)
    tty.setraw(0, termios.TCSANOW)
    try:
        yield read
    finally:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, before)


if sys.platform == "win32":

    def _windows_keys() -> Callable[[float], str]:
        import ctypes
        import msvcrt
        import time

        kernel = ctypes.windll.kernel32
        kernel.SetConsoleMode(kernel.GetStdHandle(-11), 7)  # obey ANSI codes on standard output
        special = dict(zip("HPMKGOIQS", [*"ABCDHF", "5~", "6~", "3~"], strict=True))

        def read(seconds: float) -> str:
            end, keys = time.monotonic() + seconds, ""
            while not msvcrt.kbhit() and time.monotonic() < end:
                time.sleep(0.02)
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                is_special = key == "\x00" or (key == "\xe0" and msvcrt.kbhit())
                keys += f"\x1b[{special.get(msvcrt.getwch(), 'Z')}" if is_special else key
            return keys

        return read


def in_parallel(work: Callable[[], int]) -> Callable[[], int]:
    """Start `work` in a copy of this process, and return a function that waits for its result.

    Where there is no fork, or the copy fails, that function does the work itself.
    """
    if sys.platform == "win32":
        return work
    try:
        reading, writing = os.pipe()
        child = os.fork()
    except OSError:
        return work
    if child == 0:
        try:
            os.write(writing, b"%d" % work())
        finally:
            os._exit(0)
    os.close(writing)

    def result() -> int:
        with os.fdopen(reading, "rb") as pipe:
            answer = pipe.read()
        os.waitpid(child, 0)
        return int(answer) if answer else work()

    return result
