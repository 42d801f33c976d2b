"""Stops the child when a step of the reader's code takes too long."""

import faulthandler
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from paperread.reproduce.runner import OWN_WORK

_SOONEST = 0.001  # seconds, since faulthandler refuses 0


class StepTimer:
    """It needs neither the interpreter's lock nor a living parent."""

    def __init__(self, limit: float) -> None:
        self._limit = self._left = limit
        # Standard error is kept for faulthandler. What the reader writes there could fill a disk.
        self._dump = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        faulthandler.enable(self._dump)

    def restart(self) -> None:
        self._left = self._limit
        self._stop_after(self._left + OWN_WORK)

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Only the reader's code uses up the limit, and not our search for its mistake."""
        start = time.monotonic()
        self._stop_after(self._left)
        try:
            yield
        finally:
            self._left -= time.monotonic() - start
            self._stop_after(self._left + OWN_WORK)

    def _stop_after(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(max(seconds, _SOONEST), file=self._dump, exit=True)
