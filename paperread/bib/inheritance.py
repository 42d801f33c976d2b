"""Fills in the fields that an entry takes from others through `crossref` and `xdata`."""

from collections.abc import Sequence
from dataclasses import replace

from paperread.bib.reading import FileEntry

# These describe the parent alone.
_OWN = frozenset(
    "ids crossref xref xdata key label shorthand shorttitle sorttitle indextitle options related "
    "abstract annotation keywords file files pdf url doi eprint pages pagetotal".split()
)
_TITLES = ("title", "subtitle", "titleaddon")
_DEEPEST = 5


def with_inherited(entries: Sequence[FileEntry]) -> list[FileEntry]:
    by_key = {entry.key.lower(): entry for entry in reversed(entries) if entry.key}

    def fields_of(entry: FileEntry, depth: int) -> dict[str, str]:
        fields = entry.fields
        for link in ("xdata", "crossref") if depth < _DEEPEST else ():
            for key in entry.fields.get(link, "").split(","):
                if parent := by_key.get(key.strip().lower()):
                    given = fields_of(parent, depth + 1)
                    given = given if link == "xdata" else _handed_down(parent.type, given)
                    fields = fields | {name: v for name, v in given.items() if name not in fields}
        return fields

    return [
        replace(entry, fields=fields_of(entry, 0))
        if "crossref" in entry.fields or "xdata" in entry.fields
        else entry
        for entry in entries
    ]


def _handed_down(kind: str, fields: dict[str, str]) -> dict[str, str]:
    """A parent's title is its child's booktitle, journaltitle or maintitle."""
    prefix = "main" if kind.startswith("mv") else "journal" if kind == "periodical" else "book"
    titles = {prefix + name: fields[name] for name in _TITLES if name in fields}
    return titles | {
        name: v for name, v in fields.items() if name not in _OWN and name not in _TITLES
    }
