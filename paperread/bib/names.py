"""Reads the lists of names in someone's .bib file."""

import re

from paperread.model.names import Name, parse_name
from paperread.model.tex import plain
from paperread.model.text import one_line

_PART = re.compile(r'"?\s*([a-z-]+)\s*=\s*((?:\{[^{}]*\}|\{.*?\}\}|[^,{}"])*)"?\s*(?:,|$)', re.I)
_EXTENDED = re.compile(r"\b(?:family|given)\s*=", re.IGNORECASE)
_REST = re.compile(r"(?:\band\s+\{?others\}?|\bet[.~ ]+al\b\.?\}?)\s*$", re.IGNORECASE)


def split_names(value: str) -> list[str]:
    """Split a list of names at each "and" outside braces. A name that is all in braces stays so."""
    names = split_outside_braces(value, r"\s+and\s+")
    return [
        name for name in names if not _REST.fullmatch(name) and name.strip("{}").lower() != "others"
    ]


def is_cut_short(value: str) -> bool:
    """Whether a list of names ends in "and others" or "et al."."""
    return bool(_REST.search(value))


def split_outside_braces(value: str, separator: str) -> list[str]:
    """The pieces between the matches of a pattern, without the empty ones."""
    pieces, depth, start = [], 0, 0
    for found in re.finditer(f"[{{}}]|{separator}", value, re.IGNORECASE):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth <= 0:
            pieces.append(value[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in [*pieces, value[start:]] if piece.strip()]


def is_extended(written: str) -> bool:
    """Whether a name is in biblatex's form: family=Probe, given=Ann, prefix=van der."""
    return bool(_EXTENDED.search(written))


def read_names(value: str, most: int | None = None) -> list[Name]:
    return [read_name(written) for written in split_names(value)[:most]]


def read_name(written: str) -> Name:
    if is_extended(written):
        parts = {name.lower(): one_line(plain(value)) for name, value in _PART.findall(written)}
        family, given, prefix, suffix = (
            parts.get(name, "") for name in ("family", "given", "prefix", "suffix")
        )
        return Name(family or given, given if family else "", prefix, suffix)
    text = re.sub(r",? et\.? al\.?$", "", one_line(plain(written)))
    is_one_piece = re.fullmatch(r"\{[^\\].*\}", written, re.DOTALL) and written.count("{") == 1
    return parse_name(text, text if is_one_piece else "")
