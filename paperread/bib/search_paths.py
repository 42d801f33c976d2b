"""Finds a file where TeX would: along BIBINPUTS or TEXINPUTS, and in its own trees."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_KPSEWHICH_SECONDS = 10


def find_as_tex_does(name: str, variable: str, root: Path) -> Path | None:
    """`root` is the document's folder. TeX may also be run from the current one."""
    if name.startswith(("/", "./", "../")):  # TeX does not search for these
        return next((p for p in (root / name, Path(name)) if os.path.isfile(p)), None)  # noqa: PTH113
    paths = (folder / name for folder in _search_path(variable, root))
    found = next((path for path in paths if os.path.isfile(path)), None)  # noqa: PTH113
    return found or _ask_kpsewhich(name, root)


def is_part_of_tex(path: Path) -> bool:
    """Whether a file came with the distribution, as IEEEabrv.bib does, and is not the user's."""
    parts = {part.lower() for part in path.parts}
    return bool(parts & {"texmf-dist", "miktex"}) or path.is_relative_to("/usr/share")


def _search_path(variable: str, root: Path) -> Iterator[Path]:
    """An empty element stands for the usual place, and one that ends in // for a whole tree."""
    for element in os.environ.get(variable, "").split(os.pathsep):
        folder = root / os.path.expanduser(element.removeprefix("!!"))  # noqa: PTH111
        if element.endswith("//"):
            yield from (Path(inner) for inner, _, _ in os.walk(folder))
        else:
            yield folder
    yield from (root, Path())


def _ask_kpsewhich(name: str, root: Path) -> Path | None:
    if not (program := shutil.which("kpsewhich")) or name.startswith("-"):
        return None
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        found = subprocess.run(
            [program, name], cwd=root, capture_output=True, timeout=_KPSEWHICH_SECONDS, check=True
        )
        return root / os.fsdecode(found.stdout).strip()
    return None
