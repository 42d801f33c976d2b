"""The use cases. They take a library, return results and print nothing."""

from pathlib import Path

from paperread.errors import FileError
from paperread.library.lookup import completions as completions
from paperread.library.store import Library as Library
from paperread.model.watcher import Watcher
from paperread.settings import Settings


def open_store(home: Path | None = None, watcher: Watcher | None = None) -> Library:
    """Open the library at `home`, or else the one that the environment names."""
    return Library(Settings.from_environment(home=home), watcher)


def open_existing_store(home: Path) -> Library:
    """Open the library at `home`. A slip in the path is an error, and starts no second library."""
    library = open_store(home)
    is_new = library.home.is_dir() and not any(library.home.iterdir())
    if not is_new and not library.papers.is_dir():
        raise FileError(
            f"There is no library at {library.home}. Name the folder that `paperread doctor` "
            "shows, or an empty one."
        )
    return library
