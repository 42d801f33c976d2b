"""From an arXiv link to a paper you understand and can cite. docs/python.md has the API."""

from typing import TYPE_CHECKING

from paperread.errors import (
    AmbiguousError,
    FileError,
    MissingFileError,
    NotFoundError,
    NotHeldError,
    PaperreadError,
    PartlyDoneError,
    Remedy,
    ServiceError,
    UnavailableError,
    UsageError,
)

if TYPE_CHECKING:
    from paperread.api import PaperLibrary, Watcher, open_library

__version__ = "0.1.0"
__all__ = [
    "AmbiguousError",
    "FileError",
    "MissingFileError",
    "NotFoundError",
    "NotHeldError",
    "PaperLibrary",
    "PaperreadError",
    "PartlyDoneError",
    "Remedy",
    "ServiceError",
    "UnavailableError",
    "UsageError",
    "Watcher",
    "open_library",
]


def __getattr__(name: str) -> object:
    """The API imports every use case, which a single command has no time for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from paperread import api

    return getattr(api, name)
