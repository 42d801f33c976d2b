"""Lets notes link to a paper's pictures and PDF from wherever they are.

A viewer shows nothing from outside its vault, so the files are copied in. They keep the layout of
the paper's folder, under attachments/PAPER.
"""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from paperread.disk import files
from paperread.errors import FileError
from paperread.library.folders import Folder
from paperread.notes.markdown import file_link

ATTACHMENTS = "attachments"
LINK_TARGET = re.compile(r"(?<=\]\()(?![a-z]+:)[^()\s#]+\.(?:pdf|png)(?=(?:#page=\d+)?\))")
_PDF_NAME = re.compile(r"paper(?:-v\d+)?\.pdf|copy-[0-9a-f]+\.pdf")
_VERSION = re.compile(r"-v\d+(?=\.(?:pdf|png)$)")


def link_to(file: Path, notes: Path, folder: Folder) -> str:
    """`file` is one of the paper's PDFs or pictures."""
    return file_link(attached(file, notes, folder), notes)


def attached(file: Path, notes: Path, folder: Folder) -> Path:
    """Return where these notes find the file, and copy it there if need be."""
    is_pdf = file.parent == folder.path and file.suffix == ".pdf"
    if not is_pdf and not files.is_inside(folder.figures, file):  # a template may name any file
        raise FileError(f"{file} is no picture of this paper. Take it out of your template.")
    if os.path.realpath(notes.parent) == os.path.realpath(folder.path) or not folder.holds(file):
        return file
    if not folder.vault.holds(notes):
        return file if is_pdf else _copied(file, notes.with_name(f"{notes.stem}-figures"), folder)
    folder.vault.existing_folder()
    if not is_pdf:
        return _copied(file, _place_in_vault(folder) / folder.figures.name, folder)
    if not (copy := pdf_in_vault(file, folder)).exists():  # it may have gained highlights
        files.make_folder(copy.parent)
        files.copy(file, copy)
    return copy


def pdf_in_vault(pdf: Path, folder: Folder) -> Path:
    version = folder.paper.pdf_version if pdf == folder.pdf else None
    return _place_in_vault(folder) / (folder.pdf_of(version) if version else pdf).name


def picture_of_version(picture: Path, version: int) -> Path:
    """Where it is kept once the paper's own pictures are another version's."""
    return picture.with_stem(f"{picture.stem}-v{version}")


def relinked(line: str, notes: Path, folder: Folder) -> str:
    """Mend the links to the paper's files that a move has broken, or that lead out of the vault."""

    def mended(target: re.Match[str]) -> str:
        path = Path(os.path.normpath(notes.parent / unquote(target[0])))
        if (path.exists() and folder.vault.holds(path)) or not (
            name := _own_name(target[0], folder)
        ):
            return target[0]
        if (copy := _place_in_vault(folder) / name).exists():
            return file_link(copy, notes)
        is_own_pdf = name == pdf_in_vault(folder.pdf, folder).name
        file = folder.pdf if is_own_pdf else folder.path / name
        return link_to(file, notes, folder) if folder.holds(file) else target[0]

    return LINK_TARGET.sub(mended, line)


def as_in_library(line: str) -> str:
    """A line with its links into the vault as they would be in the paper's folder.

    Obsidian rewrites them when a note moves, and may leave only a file's name.
    """

    def plain(target: re.Match[str]) -> str:
        is_bare = "/" not in target[0]
        name = _name_in_folder(target[0]) if is_bare or f"{ATTACHMENTS}/" in target[0] else None
        return _VERSION.sub("", name or target[0])

    return LINK_TARGET.sub(plain, line) if "](" in line else line


def _own_name(target: str, folder: Folder) -> str | None:
    """The file in the paper's folder that a link of ours leads to."""
    if not (name := _name_in_folder(target)):
        return None
    is_ours = name.endswith(target) or f"/{unquote(target)}".endswith(f"/{folder.path.name}/{name}")
    return name if is_ours or target.rpartition("/")[0].endswith("-figures") else None


def _name_in_folder(target: str) -> str | None:
    name = target.rpartition("/")[2]
    if name.endswith(".png"):
        return f"figures/{name}"
    return name if _PDF_NAME.fullmatch(name) else None


def _place_in_vault(folder: Folder) -> Path:
    return (folder.vault.folder or folder.path) / ATTACHMENTS / folder.path.name


def _copied(picture: Path, place: Path, folder: Folder) -> Path:
    copy, data = place / picture.name, picture.read_bytes()
    if place.is_relative_to(folder.home):
        files.inside(folder.home, place)
    while copy.exists() and copy.read_bytes() != data:
        copy = copy.with_stem(f"{copy.stem}+")
    if not copy.exists():
        files.make_folder(place)
        files.write_bytes(copy, data)
    return copy
