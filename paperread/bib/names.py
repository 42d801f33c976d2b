"""Reads the lists of names in someone's .bib file."""

import re

from paperread.model.names import Name, parse_name
from paperread.model.tex import plain
from paperread.model.text import one_line

_PART = re.compile(r'"?\s*([a-z-]+)\s*=\s*((?:\{[^{}]*\}|\{.*?\}\}|[^,{}"])*)"?\s*(?:,|$)', re.I)
_EXTENDED = re.compile(r"\b(?:family|given)\s*=", re.IGNORECASE)


def split_names(value: str) -> list[str]:
    """Split a list of names at each "and" outside braces. A name that is all in braces stays so."""
    names, depth, start = [], 0, 0
    for found in re.finditer(r"[{}]|\s+and\s+", value, re.IGNORECASE):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth <= 0:
            names.append(value[start : found.start()])
            start = found.end()
    names = [name.strip() for name in [*names, value[start:]]]
    return [name for name in names if name and name.lower() != "others"]


def is_extended(written: str) -> bool:
    """Whether a name is in biblatex's form: family=Probe, given=Ann, prefix=van der."""
    return bool(_EXTENDED.search(written))


def read_names(value: str, most: int | None = None) -> list[Name]:
    return [_name(written) for written in split_names(value)[:most]]


def _name(written: str) -> Name:
    if is_extended(written):
        parts = {name.lower(): one_line(plain(value)) for name, value in _PART.findall(written)}
        family, given, prefix, suffix = (
            parts.get(name, "") for name in ("family", "given", "prefix", "suffix")
        )
        return Name(family or given, given if family else "", prefix, suffix)
    text = re.sub(r",? et\.? al\.?$", "", one_line(plain(written)))
    is_one_piece = re.fullmatch(r"\{[^\\].*\}", written, re.DOTALL) and written.count("{") == 1
    return parse_name(text, text if is_one_piece else "")
