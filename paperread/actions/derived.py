"""Names what is made from a paper's files, for the cache."""

from pathlib import Path

from paperread import __version__, extract
from paperread.library.folders import Folder


def derived_name(folder: Folder) -> str:
    """The name changes whenever the files do, or the code that reads them."""
    stamps = [_stamp(path) for path in (folder.pdf, folder.held_source) if path and path.is_file()]
    return f"{__version__} {extract.VERSION} {folder.path} {stamps}"


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
