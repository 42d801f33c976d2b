"""remove: moves a paper to the library's trash."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.results import Fields, Result
from paperread.errors import PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.paper import Paper


@dataclass(frozen=True)
class Removed(Result):
    paper: Paper
    trash: Path  # where its folder now is
    notes_elsewhere: Path | None  # which stay

    def fields(self) -> Fields:
        return {"id": self.paper.id, "key": self.paper.key, "trash": self.trash}


def remove(
    library: Library, name: str | None, agrees: Callable[[Paper], bool] = lambda _: True
) -> Removed:
    paper = lookup.choose(library, name)
    if not agrees(paper):
        raise PaperreadError("Not removed. Answer y to remove it.", paper.id)
    folder = library.folder(paper)
    notes = folder.held_notes
    elsewhere = notes if notes and notes.parent != folder.path else None
    return Removed(paper, library.remove(paper), elsewhere)
