"""Names what is made from a paper's files, for the cache."""

from paperread import __version__, extract, system
from paperread.library.folders import Folder


def derived_name(folder: Folder) -> str:
    """The name changes whenever the files do, or the code that reads them."""
    stamps = [
        system.stamp(path) for path in (folder.pdf, folder.held_source) if path and path.is_file()
    ]
    return f"{__version__} {extract.VERSION} {folder.path} {stamps}"
