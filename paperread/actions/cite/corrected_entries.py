"""Carries the corrections of records into a .bib file. Its keys stay, as documents cite them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from paperread.bib import corrections, editing
from paperread.bib.identity import Citations
from paperread.bib.reading import BibFile, FileEntry, read_bib
from paperread.bib.rewriting import rewrite
from paperread.bib.upgrading import names_no_place
from paperread.disk.locks import locked_file
from paperread.errors import FileError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import shorten

_SHOWN_CHARACTERS = 50


def correct_entries(library: Library, path: Path, papers: Iterable[Paper]) -> dict[str, str]:
    """Correct the entries that predate a correction of their paper, or its completion.

    Returns the key under which the file has each corrected paper, by the paper's id.
    """
    changed = {paper.id: paper for paper in papers if corrections.may_have_changed(paper)}
    if not changed or not path.exists():
        return {}
    with locked_file(path, library.waiting):
        bib = read_bib(path)
        own = entries_of_corrected(library, path, bib, changed.values())
        edits, reports = list[editing.Edit](), []
        for entry, paper in own:
            changes = corrections.corrections_to(entry, paper)
            news = [f"has the corrected {_named(changes)}"] if changes else []
            if completion := corrections.completion_of(entry, paper):
                edits += editing.set_type(bib.decoded.text, entry, completion.type)
                changes |= completion.fields
                news.append("says where it appeared")
            if news:
                edits += editing.set_fields(bib.decoded.text, entry, changes)
                reports.append(f"{path}, line {entry.line}: {entry.key} now {', and '.join(news)}.")
        if edits:
            text = editing.apply(bib.decoded.text, sorted(edits))
            backup = rewrite(path, bib.decoded, text, library.waiting)
            for report in reports:
                library.warn(f"{report} The file as it was is {backup}.")
    return {paper.id: entry.key for entry, paper in own}


def entries_of_corrected(
    library: Library, path: Path, bib: BibFile, papers: Iterable[Paper]
) -> list[tuple[FileEntry, Paper]]:
    """The file's entries for those of the papers whose records were corrected or completed."""
    placeless = [entry for entry in bib.entries if names_no_place(entry.type, entry.fields)]
    found = []
    for paper in filter(corrections.may_have_changed, papers):
        entries = bib.entries if corrections.was_corrected(paper) else placeless
        found += [(own, paper) for own in _entries_of(library, path, entries, paper)]
    return found


def papers_behind(library: Library, keys: Iterable[str]) -> list[Paper]:
    """The held papers for which these keys of a file may have been written."""
    with library.index.visit():
        return [paper for key in keys for paper in _owners(library, key)]


def _owners(library: Library, key: str) -> list[Paper]:
    """A key is a paper's own, its id, or its own with the letter that made it free in the file."""
    if (name := identifiers.parse(key)) and not lookup.claimants(library, key):
        return [*filter(None, [lookup.by_identifier(library, name)])]
    return lookup.claimants(library, key) or lookup.claimants(library, key[:-1])


def _entries_of(
    library: Library, path: Path, entries: Sequence[FileEntry], paper: Paper
) -> list[FileEntry]:
    """The entries that were written from the paper's record. Raises if one may have been."""
    keyed = [
        entry
        for entry in entries
        if not entry.error and _may_be_its_key(entry.key, paper)
        if [owner.id for owner in _owners(library, entry.key)] == [paper.id]
    ]
    own = []
    for entry in (entry for entry in keyed if corrections.describes(entry, paper)):
        if not corrections.says_more(entry, paper):
            own.append(entry)
        elif paper.corrected and (changes := corrections.corrections_to(entry, paper)):
            library.warn(
                f"{path}, line {entry.line}: {entry.key} has the {_named(changes)} that you "
                "corrected. It says more than the library does, so it was left for you to change."
            )
    doubtful = [
        entry
        for entry in keyed
        if entry.key.lower() in paper.keys and corrections.may_be_read_from_its_pdf(entry, paper)
    ]
    is_unplaced = doubtful and not own and corrections.was_corrected(paper)
    if is_unplaced and not any(Citations(entries).of(paper)):
        entry = doubtful[0]
        title = shorten(plain(entry.fields.get("title", "")), _SHOWN_CHARACTERS)
        raise FileError(
            f'{path}, line {entry.line}: {entry.key}, "{title}", may be {paper.key} as it was '
            "before its correction. If so, correct it there too; if not, change its key there.",
            paper.id,
        )
    return own


def _may_be_its_key(key: str, paper: Paper) -> bool:
    """A first sifting, which needs no look at the library."""
    key = key.lower()
    is_its_id = any(name and name in key for name in (paper.arxiv_id, paper.doi))
    return is_its_id or key in paper.keys or key[:-1] in paper.keys


def _named(changes: dict[str, str | None]) -> str:
    return " and ".join(name for name, value in changes.items() if value)
