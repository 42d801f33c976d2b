"""How a use case tells its caller what it is doing, and what went wrong without stopping it."""

import logging

from paperread.errors import Remedy


class Watcher:
    """Logs the warnings and ignores the rest. A front end overrides what it can show."""

    def status(self, text: str) -> None:
        """What is being done or waited for."""

    def downloaded(self, label: str, done: int, total: int | None) -> None:
        """How many bytes of a file have arrived."""

    def waiting(self, reason: str) -> None:
        """That another paperread has to finish first."""
        self.warn(reason)

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        logging.getLogger("paperread").warning("%s", message)
