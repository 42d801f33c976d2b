"""Gives a held paper the title, the authors or the year that the reader says it has."""

from dataclasses import replace
from typing import Any

from paperread.actions.collect.merging import has_made_up_key
from paperread.actions.collect.shelve import Shelf
from paperread.bib.corrections import with_corrected_entry, with_former_fields
from paperread.bib.keys import make_key
from paperread.errors import Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.paper import Paper


def correct_record(library: Library, paper: Paper, corrections: dict[str, Any]) -> Paper:
    """Return the paper as it is now held. No service replaces what the reader has said."""
    with library.writing():
        before = library.get(paper.id) or paper
        now = with_former_fields(before, _corrected(before, corrections))
        if has_made_up_key(before) and make_key(now) != make_key(before):
            key = Shelf(library).free_key(make_key(now), now)
            former = (old for old in (*before.former_keys, before.key) if old != key)
            now = replace(now, key=key, former_keys=tuple(dict.fromkeys(former)))
        if (twin := lookup.twin(library, replace(now, id=""))) and twin.id != now.id:
            library.warn(
                f"{now.key} now seems to be {twin.key}, which the library holds already.",
                Remedy("If so, keep one of them, and drop the other", "remove", now.key),
            )
        return now if now == before else library.save(now)


def _corrected(paper: Paper, corrections: dict[str, Any]) -> Paper:
    """An imported entry takes the corrections too."""
    changes: dict[str, Any] = corrections | {"provisional": None}
    changes["corrected"] = tuple(dict.fromkeys([*paper.corrected, *corrections]))
    if "title" in corrections:
        changes["guessed"] = None
    return with_corrected_entry(replace(paper, **changes), corrections)
