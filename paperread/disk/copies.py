"""Finds the copies that a sync tool makes of a file which two machines have changed."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

# What Dropbox, Nextcloud, Syncthing and ownCloud put between a file's stem and its ending.
_CONFLICT = re.compile(r" \([^()]*conflict[^()]* [^()]*\)|[._](?:sync-)?conflict-\d.*", re.I)
# The same for OneDrive (the machine's name), iCloud and Google Drive. People name files so too.
_PERHAPS = re.compile(r"-.+| \d+| \(.+\)")


def new_copy_name(path: Path) -> Path:
    return path.with_name(f"{path.stem} (conflicted copy {os.urandom(4).hex()}){path.suffix}")


def copies_of(path: Path, names: Iterable[str] | None = None) -> list[Path]:
    """The files beside `path` that are, or may be, its copies. `names` lists its folder."""
    stem, ending = path.stem, path.suffix
    if names is None:
        names = os.listdir(path.parent) if path.parent.is_dir() else ()  # noqa: PTH208
    alike = (name for name in names if name.startswith(stem) and name.endswith(ending))
    copies = (name for name in alike if _is_infix(name[len(stem) :].removesuffix(ending)))
    paths = (path.with_name(name) for name in sorted(copies))
    return [copy for copy in paths if copy.is_file() and not copy.is_symlink()]


def is_conflict_copy(path: Path) -> bool:
    """Whether its name leaves no doubt."""
    return bool(_CONFLICT.search(path.stem))


def _is_infix(text: str) -> bool:
    return bool(_CONFLICT.fullmatch(text) or _PERHAPS.fullmatch(text))
