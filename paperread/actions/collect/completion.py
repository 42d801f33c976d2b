"""Completes a record that was read from a PDF or a .bib file and has no id to go by."""

from paperread.actions.collect.records import look_up_records
from paperread.actions.collect.shelve import complete_record
from paperread.actions.collect.titles import find_by_title
from paperread.bib.keys import make_key
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import Paper


def complete(library: Library, held: Paper, identifier: Identifier | None = None) -> Identifier:
    """Take the record of `identifier`, or else of the paper with its title. Returns that name."""
    identifier = identifier or find_by_title(library, held.full_title, held)
    found = look_up_records(library, [identifier], counts=False)
    if found.errors:
        raise found.errors[0]
    complete_record(library, held, found.papers[identifier.id])
    return identifier


def better_key(before: Paper, now: Paper) -> str | None:
    """The key that the completed record would get, if the old one was made from a guess."""
    was_made_up = before.provisional and not before.entry_type and not before.former_keys
    key = make_key(now)
    return key if was_made_up and not now.provisional and not now.key.startswith(key) else None
