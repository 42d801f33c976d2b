"""Changes parts of an entry in a person's file, in its own style, and no other character."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from paperread.bib.entries import delimited
from paperread.bib.reading import FileEntry
from paperread.bib.syntax import Field, Layout, lay_out


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def layout_of(text: str, entry: FileEntry) -> Layout:
    return lay_out(text, entry.start, entry.end)


def literal(text: str, field: Field) -> tuple[int, str] | None:
    """Return the offset and the text inside a value's delimiters, unless it is put together."""
    start, end = field.value
    value = text[start + 1 : end - 1]
    is_plain = text[start] + text[end - 1] in ("{}", '""')
    joins = "#" in value and re.search(r'[}"]\s*#\s*(?:[{"]|[\w:.-]+\s*#)', value)
    return (start + 1, value) if is_plain and not joins else None


def set_fields(
    text: str, entry: FileEntry, changes: Mapping[str, str | None], as_written: bool = False
) -> Iterator[Edit]:
    """Yield the edits that give fields these values. None removes a field.

    With `as_written` a value has its delimiters already.
    """
    layout = layout_of(text, entry)
    if not layout.fields:
        return
    new = {n: v if as_written or v is None else delimited(n, v) for n, v in changes.items()}
    for field in layout.fields:
        if field.name in new and (value := new[field.name]) is None:
            yield Edit(field.comma, field.value[1], "")
        elif field.name in new and value and entry.fields[field.name] != changes[field.name]:
            yield Edit(*field.value, value)
    last = layout.fields[-1]
    before = text[last.comma : last.start]
    between = text[last.start + len(last.name) : last.value[0]]
    # Where the values stand in a column, the new ones do too.
    width = len(last.name) + len(between.partition("=")[0]) if "  =" in between else 0
    sign = "=" if between == "=" else " = "
    added = [
        f"{before}{name.ljust(width - 1)}{sign}{value}"
        for name, value in new.items()
        if value and name.lower() not in entry.fields
    ]
    if added:
        yield Edit(last.value[1], last.value[1], "".join(added))


def set_type(text: str, entry: FileEntry, kind: str) -> Iterator[Edit]:
    start, end = layout_of(text, entry).type
    if kind != entry.type:
        yield Edit(start, end, kind.upper() if text[start:end].isupper() else kind)


def apply(text: str, edits: Sequence[Edit]) -> str:
    """The edits must be in order and must not overlap."""
    pieces, done = [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])
