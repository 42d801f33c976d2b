"""Gives notes their place in the vault, and keeps their links working there."""

import re
import shutil
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from paperread.actions.kinship import reference_to
from paperread.disk import files
from paperread.disk.locks import locked
from paperread.library import NOTES, lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.library.vault import OWNER
from paperread.model import front_matter
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.notes import authorship
from paperread.notes.attachments import relinked
from paperread.notes.document import Document
from paperread.notes.markdown import file_link
from paperread.notes.writing import NotesWriter

_LINK_TO_CITED = re.compile(r"(?<=\]\()([^()\s]+\.md)(?=\).*<!-- part: cites\.([\w.-]+) -->)")
_NOT_IN_A_NAME = re.compile(r"[^\w-]+")
_LONGEST_NAME = 80


def free_place(library: Library, paper: Paper) -> Path | None:
    """Where a paper's notes are to go in the vault, if there is one."""
    if not (folder := library.vault.existing_folder()):
        return None
    name = _NOT_IN_A_NAME.sub("-", paper.key)[:_LONGEST_NAME].strip("-") or "notes"
    paths = (folder / f"{name}{f'_{number}' if number > 1 else ''}.md" for number in count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())


def with_owner(text: str, paper: Paper) -> str:
    """New notes that say whose they are, with their tags as Obsidian takes them."""
    tags = [front_matter.as_written(tag) for tag in paper.tags]
    return front_matter.with_property(
        front_matter.with_property(text, "tags", tags), OWNER, paper.id
    )


def move_into_vault(library: Library, folder: Folder) -> None:
    """Move the notes that were written in the library before there was a vault."""
    own = folder.path / NOTES
    is_movable = own.is_file() and not own.is_symlink() and not folder.other_notes
    if not is_movable or not (target := free_place(library, folder.paper)):
        return
    NotesWriter(library, folder).set_property(OWNER, folder.paper.id)
    library.update(folder.paper, notes_file=folder.stored_form(target))
    with locked(folder.path, library.waiting), files.failing_to(f"move {own}"):
        shutil.move(own, target)
    library.vault.forget()
    library.warn(f"The notes of {folder.paper.key} have moved into your vault, as {target}.")


def mend_links(library: Library, folder: Folder, writer: NotesWriter) -> None:
    """After a note, or one that it links to, was moved by something that knows no links."""
    notes = writer.path

    def to_cited(link: re.Match[str]) -> str:
        is_whole = (notes.parent / unquote(link[1])).exists()
        cited = None if is_whole else library.read(link[2])
        moved = cited and library.folder(cited).held_notes
        return file_link(moved, notes) if moved else link[1]

    def mend(document: Document) -> list[str]:
        written = authorship.written_lines(folder)
        lines = [_LINK_TO_CITED.sub(to_cited, relinked(x, notes, folder)) for x in document.lines]
        changed = (pair for pair in zip(document.lines, lines, strict=True) if pair[0] != pair[1])
        ours = [new for old, new in changed if not authorship.is_own(old, written)]
        authorship.remember(folder, ours, library.waiting)
        return lines

    writer.change(mend)


def cited_notes(library: Library, paper: Paper, outline: Outline) -> list[Folder]:
    """The held papers in its bibliography that have notes."""
    named = lookup.named_in(library, outline.references)
    folders = (library.folder(held) for held in named if held.id != paper.id)
    return [f for f in folders if f.held_notes and reference_to(outline, f.paper)]
