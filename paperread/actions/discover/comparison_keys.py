"""Finds the keys by which the reader's own .bib file knows some papers."""

from collections.abc import Sequence
from pathlib import Path

from paperread.actions.cite.corrected_entries import entries_of_corrected
from paperread.bib.appending import keys_in
from paperread.bib.keys import citable_key
from paperread.bib.reading import read_bib
from paperread.errors import Remedy, UsageError
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.text import first_few

_NAMED = 5
_OF_BIBLATEX = "-blx.bib"  # which it writes for itself


def keys_to_cite(library: Library, papers: Sequence[Paper], bib: Path | None) -> dict[str, str]:
    """By the papers' ids. One that the file lacks gets the key that appending would give it."""
    bib = bib.expanduser() if bib else _usual_bib(library)
    if not bib:
        return {paper.id: citable_key(paper) for paper in papers}
    file = read_bib(bib)
    known = {paper.id: own.key for own, paper in entries_of_corrected(library, bib, file, papers)}
    cited = list(keys_in(bib, file, papers, library.watcher, known))
    if missing := [one for one in cited if one.line is None]:
        library.warn(
            f"{bib} has no entry for {first_few([one.key for one in missing], _NAMED)}.",
            Remedy(
                "Add what it lacks", "cite", *(one.paper.id for one in missing), append=str(bib)
            ),
        )
    return {one.paper.id: citable_key(one.keyed) for one in cited}


def _usual_bib(library: Library) -> Path | None:
    """The only one in this folder, or else the one that `export` writes to."""
    here = [path for path in sorted(Path().glob("*.bib")) if not path.name.endswith(_OF_BIBLATEX)]
    usual = here[0] if len(here) == 1 else library.config.bib
    if usual.is_file():
        return usual
    if here:
        names = first_few([path.name for path in here], _NAMED)
        raise UsageError(f"This folder holds {names}. Name the one to cite from with --bib FILE.")
    return None
