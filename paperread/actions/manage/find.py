"""find: looks for words in the records, in the papers' text and in the reader's notes."""

import sqlite3
from dataclasses import dataclass, replace

from paperread.actions.manage.indexing import READERS
from paperread.actions.manage.listing import list_rows
from paperread.actions.results import Fields, HeldPaper
from paperread.errors import PaperreadError, UsageError
from paperread.library import lookup
from paperread.library.fulltext import sync_text
from paperread.library.index import NO_FULL_TEXT_SEARCH, has_full_text_search
from paperread.library.search import Hit, Query, search, search_within
from paperread.library.store import Library
from paperread.model.selection import Selection, parse_selection

LIMIT = 20
_EVERY = 2**31


@dataclass(frozen=True)
class FoundPaper(HeldPaper):
    hit: Hit

    def fields(self) -> Fields:
        other = self.hit.in_paper
        beside = {"step": self.hit.step, "in_paper": other and _hit_fields(other)}
        return super().fields() | _hit_fields(self.hit) | beside


def place_of(hit: Hit) -> str:
    """Such as "p. 4", "abstract" or "your notes on p. 4"."""
    if hit.place == "notes":
        return f"your notes on p. {hit.page}" if hit.page else "your notes"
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
    query = Query.parse(words)
    if not query.terms or not library.papers.is_dir():
        return []
    if not has_full_text_search():
        raise PaperreadError(NO_FULL_TEXT_SEARCH)

    order = parse_selection(sort=sort or "added").order
    every = replace(selection, order=order, reverse=False, limit=None)
    is_chosen = selection.has_conditions or sort
    among = [row.folder for row in list_rows(library, every, False)] if is_chosen else None
    limit = selection.limit or (_EVERY if paper else LIMIT)

    def work(db: sqlite3.Connection) -> list[Hit]:
        sync_text(library, db, READERS)
        library.report_damage()
        if paper:
            return search_within(db, query, library.folder(paper).path.name)
        most = _EVERY if sort or selection.reverse else min(limit, _EVERY)
        return search(db, query, most, None if among is None else set(among))

    hits = library.index.run(work)
    if sort and among:
        ranks = {folder: rank for rank, folder in enumerate(among)}
        hits.sort(key=lambda hit: ranks[hit.folder])
    hits = (hits[::-1] if selection.reverse else hits)[:limit]
    found = ((hit, library.read(hit.folder)) for hit in hits)
    return [FoundPaper(library.folder(paper), hit) for hit, paper in found if paper]
