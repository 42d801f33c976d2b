"""Keeps the tags of a note in the vault and of its paper the same, whichever of them changes."""

from contextlib import suppress

from paperread.errors import FileError, PaperreadError
from paperread.library.store import Library
from paperread.model import front_matter
from paperread.model.paper import Paper
from paperread.model.text import one_line


def follow_all_tags(library: Library) -> None:
    """Only the records whose tags differ from their notes' are read."""
    if not library.vault.folder or not library.papers.is_dir():
        return
    with library.index.visit():
        library.index.sync()
        tags = dict(library.index.select("SELECT folder, tags FROM papers WHERE problem IS NULL"))
        for name, note in library.index.in_vault().items():
            held = filter(None, tags[name].split(","))
            is_same = note.tags is None or set(map(_key, held)) == set(map(_key, note.tags))
            if not is_same and (paper := library.read(name)):
                follow_tags(library, paper)


def follow_tags(library: Library, paper: Paper) -> Paper:
    """A tag that either has gained or lost since they last agreed goes that way in both."""
    note = library.folder(paper).vault_note
    if not note or note.tags is None:
        return paper
    agreed, in_record, in_note = (
        {_key(tag): one_line(tag.replace(",", " ")) for tag in tags}
        for tags in (paper.notes_tags, paper.tags, note.tags)
    )
    lost = agreed.keys() - (in_record.keys() & in_note.keys())
    gained = (tag for key, tag in in_note.items() if key not in in_record)
    tags = tuple(tag for tag in (*paper.tags, *gained) if _key(tag) not in lost)
    keys = tuple(dict.fromkeys(map(_key, tags)))
    try:
        if set(keys) != in_note.keys():
            _write(library, paper, [in_note.get(_key(tag), tag) for tag in tags])
    except PaperreadError as error:
        library.warn(f"The tags of {paper.key} are not yet in its notes. {error}")
        return paper
    if (tags, keys) != (paper.tags, paper.notes_tags):
        with suppress(FileError):  # a library that cannot be written to can still be listed
            return library.update(paper, tags=tags, notes_tags=keys)
    return paper


def _key(tag: str) -> str:
    return front_matter.as_written(tag).casefold()


def _write(library: Library, paper: Paper, tags: list[str]) -> None:
    from paperread.notes.writing import NotesWriter

    written = list(dict.fromkeys(map(front_matter.as_written, tags)))
    NotesWriter(library, library.folder_to_write(paper)).set_property("tags", written)
    library.vault.forget()
