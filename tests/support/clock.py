"""A clock for the services' clients, on which a wait costs no time."""

import time


class Clock:
    """Stands in for the `time` module."""

    def __init__(self):
        self._skipped = 0.0

    def sleep(self, seconds):
        self._skipped += seconds

    def time(self):
        return time.time() + self._skipped

    def monotonic(self):
        return time.monotonic() + self._skipped


class HastyClock(Clock):
    """It also runs fast, so that a silent server is soon given up."""

    SPEED = 10

    def monotonic(self):
        return self.SPEED * time.monotonic() + self._skipped
