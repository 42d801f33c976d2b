"""Turns the names on a command line into papers, looking up those that are not held."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from paperread.actions.watcher import Watcher
from paperread.disk.text import plain_text
from paperread.errors import PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.lists import read_list
from paperread.model.paper import Paper
from paperread.model.text import shorten

EXAMPLE = "Give an id such as 1706.03762 or hep-th/9711200, an arXiv link or a DOI."


@dataclass
class Named:
    items: list[Identifier | Paper] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@dataclass
class Chosen:
    papers: list[Paper] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def read_names(library: Library, names: Sequence[str]) -> Named:
    """Each name is one or more ids or links, or else a held paper's key or title."""
    named = Named()
    for name in names:
        listed = read_list(name)
        if any(item.identifier for item in listed):
            named.items += [item.identifier for item in listed if item.identifier]
            named.errors += [unreadable(item.text) for item in listed if not item.identifier]
        elif listed or not name.strip().lower().startswith(("arxiv", "doi", "[", ",")):
            try:
                named.items.append(lookup.by_name(library, name))
            except PaperreadError as error:
                named.errors.append(str(error))
    if not named.items and not named.errors and names:
        named.errors.append(unreadable(" ".join(names)))
    return named


def unreadable(text: str) -> str:
    return f'"{shorten(text, 70)}" is no arXiv id, link or DOI. {EXAMPLE}'


def papers_named(library: Library, names: list[str], watcher: Watcher) -> Chosen:
    """Return each named paper once, or the current one. The record of a new one is stored."""
    if not names:
        return Chosen([lookup.current(library)])
    named = read_names(library, names)
    chosen = Chosen(errors=named.errors)
    found: dict[str, Paper] = {}
    # A citation names no version, so whichever is held will do.
    if wanted := [Identifier(item.id) for item in named.items if isinstance(item, Identifier)]:
        from paperread.actions.fetch import fetch

        fetched = fetch(library, wanted, watcher, pdf=False, counts=False)
        found = fetched.papers
        chosen.errors += fetched.errors
    papers = (item if isinstance(item, Paper) else found.get(item.id) for item in named.items)
    chosen.papers = list({paper.id: paper for paper in papers if paper}.values())
    return chosen


def read_list_file(data: bytes, name: str, named: Named) -> None:
    """Add a list's papers to `named`, and its first few unreadable lines to the errors."""
    text = plain_text(data)
    if "\x00" in text.rstrip("\x00") or text.startswith("%PDF-"):
        raise PaperreadError(f"{name} is not a text file. Give a list with one id or link a line.")
    listed = read_list(text)
    named.items += [item.identifier for item in listed if item.identifier]
    bad = [item for item in listed if not item.identifier]
    named.errors += [f"{name}, line {item.line}: {unreadable(item.text)}" for item in bad[:10]]
    if len(bad) > 10:
        named.errors.append(f"{name} has {len(bad) - 10:,} more such lines. Start them with #.")


def identifiers_of(named: Named) -> list[Identifier]:
    """Return what to ask the services for. A paper known to none of them becomes an error."""
    wanted = []
    for item in named.items:
        if isinstance(item, Identifier):
            wanted.append(item)
        elif name := item.arxiv_id or item.doi:
            wanted.append(Identifier(name))
        else:
            named.errors.append(
                f"{item.key} has no arXiv id and no DOI, so there is nothing to fetch. {EXAMPLE}"
            )
    return wanted
