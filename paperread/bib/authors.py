"""Writes a list of authors so that every style can shorten, sort and label by it."""

import re
from collections.abc import Sequence

from paperread.bib.escaping import escape_characters
from paperread.model.names import Name
from paperread.model.tex import plain
from paperread.model.text import one_line, to_ascii

MOST_AUTHORS = 99  # biblatex's own limit
AUTHORS_OF_A_LONG_LIST = 20
_SIMPLE = re.compile(r"(?:[A-Z][A-Za-z.'-]*(?<!-)(?: |$))+")
_OTHER_SCRIPT = re.compile("[^\x00-\x7fÀ-ÖØ-öø-ɏḀ-ỿ‐-‟]")
# A style cuts a name after a letter or three, and would cut the command for such a sign in half.
_NOT_IN_A_NAME = re.compile(r"[^\w\s.,'’‐‑&/()+:!?*-]|_")

_SPLITS = re.compile(r"(?<!\S)and(?!\S)|[,()]", re.IGNORECASE)


def format_authors(names: Sequence[Name], changes: list[str]) -> str:
    people = [name for name in names if any(map(str.isalnum, name.family))]
    cut = len(people) > MOST_AUTHORS
    written = [_name(name, changes) for name in people[: AUTHORS_OF_A_LONG_LIST if cut else None]]
    return " and ".join(filter(None, [*written, "others"] if cut else written))


def _name(name: Name, changes: list[str]) -> str:
    family, given = _part(name.family, changes), _part(name.given, changes)
    particle = _part(name.particle, changes)
    if name.is_group or not given or not family:
        whole = " ".join(filter(None, [given, particle, family]))
        return _as_one(whole) if " " in whole or whole == "others" else _words(whole)
    # BibTeX would take every word up to the last one in lower case for a particle.
    has_small_word = " " in family and any(word[:1].islower() for word in family.split()[:-1])
    surname = f"{_words(particle)} {_as_one(family) if has_small_word else _words(family)}".strip()
    return ", ".join(filter(None, [surname, _words(_part(name.suffix, changes)), _words(given)]))


def _part(text: str, changes: list[str]) -> str:
    if not text or _SIMPLE.fullmatch(text):
        return text
    written = text = plain(one_line(text))
    if _OTHER_SCRIPT.search(text):
        text = _OTHER_SCRIPT.sub(lambda found: to_ascii(found[0]), text)
    text = " ".join(_NOT_IN_A_NAME.sub(" ", text.replace("–", "-")).split())
    if text != written.replace("–", "-"):
        changes.append(f"{written} as {text or 'nothing'}")
    return escape_characters(text, changes).replace("\\&", "{\\&}").strip(" -,")


def _words(text: str) -> str:
    """Hide the commas and the "and" at which BibTeX splits, and the brackets that natbib reads."""
    return text if text.isalpha() and len(text) != 3 else _SPLITS.sub(r"{\g<0>}", text)


def _as_one(text: str) -> str:
    """Within braces BibTeX no longer sees an accent as one letter, and alpha could cut it."""
    if "\\" in text[:4]:
        return re.sub("[ ,()]", r"{\g<0>}", text)
    return f"{{{text}}}"
