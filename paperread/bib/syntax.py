"""BibTeX's own grammar for an entry, which is stricter than the parser's, and where its parts are.

Only with this can a missing comma be told, or one field be changed and no other byte.
"""

import re
from typing import NamedTuple

_INSIDE = r"[^{}]*+"
for _ in range(16):  # a regular expression cannot count, so the depth of braces is spelled out
    _INSIDE = rf"(?:[^{{}}]++|\{{{_INSIDE}\}})*+"
_NAME = r"""(?!\d)[^\s"#%'(),={}\xa0\u2000-\u200b\ufeff]++"""
_PIECE = rf'\{{{_INSIDE}\}}|"(?:[^"{{}}]++|\{{{_INSIDE}\}})*+"|\d++|{_NAME}'
_VALUE = rf"(?:{_PIECE})(?:\s*+#\s*+(?:{_PIECE}))*+(?![^\s,}})%])"
_FIELD = re.compile(rf",\s*+({_NAME})\s*+=\s*+({_VALUE})(\s*+)", re.ASCII)
_HEAD = re.compile(r"@\s*(\w+)\s*(?:(\{)\s*([^\s,{}]*)|\(\s*([^\s,)]*))", re.ASCII)
_SPACE = re.compile(r"\s*", re.ASCII)
_CLOSE = {True: re.compile(r",?\s*\}", re.ASCII), False: re.compile(r",?\s*\)", re.ASCII)}
_NEXT_FIELD = re.compile(rf"{_NAME}\s*=", re.ASCII)

Span = tuple[int, int]


class Field(NamedTuple):
    name: str  # in lower case
    comma: int  # the one before it
    start: int
    value: Span  # with its braces or quotes


class Fault(NamedTuple):
    at: int
    reason: str


class Layout(NamedTuple):
    type: Span
    key: Span
    fields: list[Field]
    end: int
    fault: Fault | None


NO_COMMA = "a comma is missing"


def lay_out(text: str, start: int, limit: int) -> Layout:
    """Read the entry whose @ is at `start`, as far as BibTeX would, but not past `limit`."""
    if not (head := _HEAD.match(text, start, limit)):
        nowhere = (start, start)
        return Layout(nowhere, nowhere, [], start, Fault(start, "no { follows the entry's type"))
    fields, done = [], head.end()
    at = _skip(text, done)
    while found := _FIELD.match(text, at, limit):
        fields.append(Field(found[1].lower(), at, found.start(1), found.span(2)))
        done, at = found.span(3)
    key = head.span(3 if head[2] else 4)
    if closed := _CLOSE[bool(head[2])].match(text, at, limit):
        return Layout(head.span(1), key, fields, closed.end(), None)
    return Layout(head.span(1), key, fields, limit, _fault(text, done, limit, bool(fields)))


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _fault(text: str, done: int, limit: int, after_field: bool) -> Fault:
    at = _skip(text, done)
    if at >= limit or text[at:limit].strip() == ",":
        return Fault(done, "the entry is never closed")
    if text[at] != ",":
        if not after_field and (text[done - 1] == "=" or text[at] in "={"):
            return Fault(done, "the key is missing")
        if _NEXT_FIELD.match(text, at, limit):
            return Fault(done, NO_COMMA)
        if not after_field and text[at] != "%":
            return Fault(done, "the key has a space in it")
    else:
        at = _skip(text, at + 1)
    rest = text[at : min(limit, at + 200)]
    if rest.startswith("%"):
        return Fault(at, "BibTeX allows no % comment inside an entry")
    if rest[:1].isspace() or rest.startswith(("\u200b", "\ufeff")):
        return Fault(at, f"U+{ord(rest[0]):04X} looks like a space but is none")
    if named := re.match(r'([\w-]+)\s*=\s*([{"])?', rest):
        what = "has an odd brace or quote" if named[2] else "needs braces around it"
        return Fault(at, f"the value of {named[1]} {what}")
    return Fault(at, f'"{(rest.splitlines() or [""])[0][:30].strip()}" is no field')
