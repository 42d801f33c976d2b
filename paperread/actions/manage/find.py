"""find: looks for words in the records, in the papers' text and in the reader's notes."""

import sqlite3
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import islice

from paperread.actions.manage.indexing import READERS
from paperread.actions.manage.listing import list_rows
from paperread.actions.results import Fields, HeldPaper
from paperread.errors import PaperreadError, UsageError
from paperread.library import lookup
from paperread.library.fulltext import cut_short, sync_text
from paperread.library.hits import Hit, QueryMatches
from paperread.library.index import NO_FULL_TEXT_SEARCH, has_full_text_search
from paperread.library.query import Query
from paperread.library.store import Library
from paperread.model.selection import Selection, parse_selection
from paperread.model.text import counted

LIMIT = 20
_MOST_NAMED = 3  # papers, in a warning


@dataclass(frozen=True)
class FoundPaper(HeldPaper):
    hit: Hit

    def fields(self) -> Fields:
        other = self.hit.in_paper
        beside: Fields = {"step": self.hit.step, "in_paper": other and _hit_fields(other)}
        beside["in_bibliography"] = self.hit.in_bibliography
        return super().fields() | _hit_fields(self.hit) | beside


def place_of(hit: Hit) -> str:
    """Such as "p. 4", "abstract" or "your notes on p. 4"."""
    if hit.place == "notes":
        return f"your notes on p. {hit.page}" if hit.page else "your notes"
    if hit.in_bibliography:
        return f"bibliography, p. {hit.page}"
    return f"p. {hit.page}" if hit.page else hit.place


def sought_in(hit: Hit) -> str | None:
    """What finds a hit again on its page: the longest run of matching words, as it is printed."""
    if hit.place != "text":
        return None
    runs, between = [""], ""
    for text, matches in hit.snippet:
        if matches:
            runs[-1] += (between if runs[-1] else "") + text
        elif any(character.isalnum() for character in text):
            runs.append("")
        between = "" if matches else text
    return max(runs, key=len) or None


def _hit_fields(hit: Hit) -> Fields:
    return {"where": hit.place, "page": hit.page, "snippet": hit.words}


def find(
    library: Library,
    words: str,
    selection: Selection,
    name: str | None = None,
    sort: str | None = None,
) -> list[FoundPaper]:
    """The best papers, or those in the order `sort`. With `name`, that paper's every passage."""
    if not words.strip():
        raise UsageError("There is nothing to look for. Give one or more words.")
    if name is not None and (selection.has_conditions or sort):
        raise UsageError("One paper was named, so there is nothing to filter. Leave one out.")
    paper = None if name is None else lookup.by_name(library, name)
    query = Query(words)
    if not query.terms or not library.papers.is_dir():
        return []
    if not has_full_text_search():
        raise PaperreadError(NO_FULL_TEXT_SEARCH)

    among: dict[str, int] | None = None  # the folders that pass the filters, with their places

    def work(db: sqlite3.Connection) -> list[Hit]:
        sync_text(library, db, READERS)
        library.report_damage()
        if paper:
            folder = library.folder(paper).path.name
            _warn_of_unread_pages(library, db, [folder])
            hits = QueryMatches(db, query, folder).every_hit(folder)
            return (hits[::-1] if selection.reverse else hits)[: selection.limit]
        matches = QueryMatches(db, query)
        folders: Iterable[str] = matches.folders()
        if among is not None:
            folders = filter(among.__contains__, folders)
            folders = sorted(folders, key=among.__getitem__) if sort else folders
        _warn_of_unread_pages(library, db, among)
        folders = reversed(list(folders)) if selection.reverse else folders
        return [matches.best_hit(folder) for folder in islice(folders, selection.limit or LIMIT)]

    with library.index.visit():
        if selection.has_conditions or sort:
            order = parse_selection(sort=sort or "added").order
            every = replace(selection, order=order, reverse=False, limit=None)
            among = {row.folder: n for n, row in enumerate(list_rows(library, every, False))}
        hits = library.index.run(work)
    papers = {folder: library.read(folder) for folder in {hit.folder for hit in hits}}
    return [FoundPaper(library.folder(held), hit) for hit in hits if (held := papers[hit.folder])]


def _warn_of_unread_pages(
    library: Library, db: sqlite3.Connection, among: Container[str] | None
) -> None:
    parts = [
        f"{key} from p. {read + 1:,} of {count:,} on"
        for folder, key, read, count in cut_short(db)
        if among is None or folder in among
    ]
    if len(parts) > _MOST_NAMED:
        parts[_MOST_NAMED:] = [f"the end of {counted(len(parts) - _MOST_NAMED, 'more paper')}"]
    if parts:
        library.warn(
            f"Not searched, being past the index's limit or unreadable: {'; '.join(parts)}. "
            "Search there in a PDF viewer."
        )
