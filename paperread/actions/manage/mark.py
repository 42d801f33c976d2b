"""mark: sorts papers into later, dropped and done, without opening them."""

from collections.abc import Sequence

from paperread.actions.manage.listing import ListedPaper, state_of
from paperread.errors import UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.budgets import MARKS

CLEAR = "clear"


def mark(library: Library, words: Sequence[str]) -> list[ListedPaper]:
    """The last word is the mark, and those before it name papers. No notes are changed."""
    *names, said = words or [""]
    if said.lower() not in (*MARKS, CLEAR):
        raise UsageError(f"The last word must be the mark. End with {', '.join(MARKS)} or {CLEAR}.")
    with library.index.visit():
        papers = [lookup.by_name(library, name) for name in names] or [lookup.current(library)]
    new = None if said.lower() == CLEAR else said.lower()
    with library.writing():
        marked = {paper.id: library.update(paper, mark=new) for paper in papers}
    return [
        ListedPaper(folder, state_of(folder)) for folder in map(library.folder, marked.values())
    ]
