"""The use cases. They take a library, return results and print nothing."""

from pathlib import Path

from paperread.library.lookup import completions as completions
from paperread.library.store import Library as Library
from paperread.model.watcher import Watcher
from paperread.settings import Settings


def open_store(home: Path | None = None, watcher: Watcher | None = None) -> Library:
    """Open the library at `home`, or else the one that the environment names."""
    return Library(Settings.from_environment(home=home), watcher)
