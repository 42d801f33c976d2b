"""Reads and replaces a file that an editor, which takes no lock, may be saving at any moment.

An editor either empties the file and writes it again, or renames a new one into its place, perhaps
after moving the old one away. So a file is believed only while nobody is writing it, and what a
write takes out of its place is looked at before it is deleted.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from paperread import system
from paperread.disk import files
from paperread.disk.copies import new_copy_name
from paperread.disk.text import read_bytes
from paperread.errors import FileError

SAVE_SECONDS = 2.0  # that a save is waited for
_PAUSE_SECONDS = 0.2  # the longest that an editor stops in the middle of one
RETRY_SECONDS = 0.005
_OPENING_SECONDS = 0.01  # for an editor that has found the old file, and not yet opened it


class BeingSavedError(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"Another program is writing {path}, so it was left alone. Try again when it is done."
        )


def read_saved(path: Path, limit: int, seconds: float = SAVE_SECONDS) -> bytes:
    """Return a file's bytes as a finished save left them, waiting for one that is under way."""
    deadline = time.monotonic() + seconds
    while True:
        before = files.stamp(path)
        try:
            data = read_bytes(path, limit)
            with files.failing_to(f"read {path}"):
                if not _is_being_saved(path, data) and files.stamp(path) == before:
                    return data
        except FileError as error:
            is_gone = isinstance(error.__cause__, FileNotFoundError)
            if not is_gone or not is_there(path):
                raise
        if time.monotonic() > deadline:
            raise BeingSavedError(path)
        time.sleep(RETRY_SECONDS)


def read_whole(path: Path, limit: int) -> bytes:
    """The same for one who only reads, and can do with a file that a program never closes."""
    try:
        return read_saved(path, limit)
    except BeingSavedError:
        return read_bytes(path, limit)


def is_there(path: Path) -> bool:
    """Whether a file exists. One that has just gone is given the time to come back."""
    deadline, folder = time.monotonic() + _PAUSE_SECONDS, Path(os.path.realpath(path)).parent
    while not os.path.isfile(path):  # noqa: PTH113
        if time.monotonic() > deadline or not _has_just_changed(folder):
            return False
        time.sleep(RETRY_SECONDS)
    return True


def swap_in(path: Path, seen: bytes | None, new: bytes) -> Path | None:
    """Put `new` in place of a file that holds `seen`, or with None of no file. Links stay.

    Raises BeingSavedError if it holds anything else. A save that came in the last instant is kept
    as a conflict copy, whose path is returned.
    """
    target = Path(os.path.realpath(path))
    with files.failing_to(f"write {path}"), files.drafting(target) as (file, draft):
        file.write(new)
        files.finish(file)
        if not _holds(target, seen):
            raise BeingSavedError(path)
        if seen is None:
            _rename_to_free_name(draft, target)
            return None
        return _trade(draft, target, seen)


def replace_unless_changed(path: Path, stamp: int | None, new: bytes) -> None:
    """For a file that readers must never find missing. `stamp` is from before it was read."""
    with files.replacing(path) as file:
        file.write(new)
        files.finish(file)
        if files.stamp(path) != stamp:
            raise BeingSavedError(path)


def rewrite(path: Path, seen: bytes, new: bytes) -> None:
    """As `swap_in`, but a save that came in the last instant gets its place back."""
    if displaced := swap_in(path, seen, new):
        with files.failing_to(f"put {displaced} back as {path}"):
            _trade(displaced, Path(os.path.realpath(path)), new)
        raise BeingSavedError(path)


def _trade(new: Path, target: Path, seen: bytes) -> Path | None:
    """Rename `new` to `target`. What stood there is deleted only if it is what was seen."""
    copy, displaced = new_copy_name(target), new
    if not system.exchange(new, target):
        try:
            displaced = system.patiently(lambda: target.rename(copy))
        except FileNotFoundError as error:
            raise BeingSavedError(target) from error
        try:
            _rename_to_free_name(new, target)
        except BaseException:
            with suppress(OSError, BeingSavedError):
                _rename_to_free_name(copy, target)
            raise
    is_seen = False
    try:
        time.sleep(_OPENING_SECONDS)
        is_seen = _holds(displaced, seen)
    finally:
        if not is_seen:
            system.patiently(lambda: displaced.replace(copy))
    if not is_seen:
        return copy
    with suppress(OSError):  # the write has succeeded all the same
        system.patiently(displaced.unlink)
    return None


def _rename_to_free_name(path: Path, target: Path) -> None:
    try:
        os.link(path, target)  # which, unlike a rename, replaces nothing
    except OSError as error:
        if os.path.lexists(target):
            raise BeingSavedError(target) from error
        system.patiently(lambda: path.rename(target))  # a file system that has no links
    else:
        system.patiently(path.unlink)


def _holds(path: Path, data: bytes | None) -> bool:
    try:
        return not system.has_writer(path) and system.patiently(path.read_bytes) == data
    except FileNotFoundError:
        return data is None


def _is_being_saved(path: Path, data: bytes) -> bool:
    """Where the system does not tell, a file is taken to be whole once it has been left alone."""
    has_writer = system.has_writer(path)
    return has_writer or ((has_writer is None or not data) and _has_just_changed(path))


def _has_just_changed(path: Path) -> bool:
    with suppress(OSError):
        return abs(time.time() - path.stat().st_mtime) < _PAUSE_SECONDS
    return False
