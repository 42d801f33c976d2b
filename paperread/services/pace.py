"""Spaces requests out, across commands and across processes."""

import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from paperread.disk.locks import Say, locked_file
from paperread.errors import FileError

LONGEST_HOLD = 3600.0


class Pace:
    """One caller at a time, and `delay` seconds from the end of one turn to the next.

    The state is shared by all of a user's libraries, because a service sees one caller. Where
    the cache cannot be written, the pace still holds within the process.
    """

    def __init__(self, cache: Path, name: str, delay: float) -> None:
        self._file = cache / "paces" / f"{zlib.crc32(name.encode()):08x}" / "last"
        self.delay = delay
        self._last = self._hold = 0.0
        self._inside = False

    @contextmanager
    def turn(self, sleep: Callable[[float], None], say: Say) -> Iterator[None]:
        """Wait for a turn. Turns inside a turn cost no wait."""
        if self._inside:
            yield
            return
        with ExitStack() as stack:
            with suppress(FileError):
                stack.enter_context(locked_file(self._file, say))
            if (wait := self._remaining()) > 0:
                sleep(wait)
            self._inside, self._hold = True, self.delay
            self._record()  # now as well, in case the process is killed
            try:
                yield
            finally:
                self._inside = False
                self._record()

    def hold(self, seconds: float) -> None:
        """Make the next turn, in whichever process, wait at least this long."""
        self._hold = min(max(seconds, self.delay), LONGEST_HOLD)
        self._record()

    def _remaining(self) -> float:
        with suppress(OSError, ValueError):
            self._last, self._hold = map(float, self._file.read_text(encoding="ascii").split())
        hold = min(max(self.delay, self._hold), LONGEST_HOLD)
        return min(hold, self._last + hold - time.time())  # the clock may have been put back

    def _record(self) -> None:
        self._last = time.time()
        with suppress(OSError):
            self._file.write_text(f"{self._last} {self._hold}", encoding="ascii")
