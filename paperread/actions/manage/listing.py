"""list: the papers of the library, with how far each is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from paperread.actions.manage.vault_tags import follow_all_tags
from paperread.actions.results import Fields, HeldPaper
from paperread.library import lookup
from paperread.library.catalogue import IndexRow, select
from paperread.library.folders import Folder
from paperread.library.lookup import FIRST_STEP as FIRST_STEP
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.selection import Selection


@dataclass(frozen=True)
class ListedPaper(HeldPaper):
    progress: str  # one of model.budgets.STATES

    def fields(self) -> Fields:
        return super().fields() | {"progress": self.progress}


def list_papers(library: Library, selection: Selection) -> list[ListedPaper]:
    held = ((row, library.read(row.folder)) for row in list_rows(library, selection))
    return [ListedPaper(library.folder(paper), row.state) for row, paper in held if paper]


def list_rows(library: Library, selection: Selection, progress: bool = True) -> list[IndexRow]:
    """What the index knows, with no record read. Without `progress`, no notes need be either."""
    follow_all_tags(library)
    needs_notes = progress or selection.states or selection.order == "progress"
    return select(library, selection, _summarise if needs_notes else None)


def chosen_papers(library: Library, names: Sequence[str], selection: Selection) -> list[Paper]:
    """The named papers, or those that pass the filters, or else the current one."""
    if not names and selection == Selection():
        return [lookup.current(library)]
    with library.index.visit():
        named = {p.id: p for p in (lookup.by_name(library, name) for name in names)}
        if selection == Selection():
            return list(named.values())
        rows = list_rows(library, replace(selection, limit=None), progress=False)
    held = (library.read(row.folder) for row in rows if not names or row.id in named)
    return list(islice(filter(None, held), selection.limit))


def state_of(folder: Folder) -> str:
    return folder.paper.mark or _summarise(folder)[0]


def _summarise(folder: Folder) -> tuple[str, str, float]:
    from paperread.notes.progress import progress_of
    from paperread.notes.reading import read_notes

    progress = progress_of(read_notes(folder))
    return progress.state, progress.summary, progress.share
