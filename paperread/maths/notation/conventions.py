"""The conventions of letters and fields, from templates/conventions.toml."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from paperread.maths.tex.atoms import Atom, key_of
from paperread.model.notation import STYLES, styled
from paperread.resources import shipped_templates

_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "dot": "\u0307"}
_FEWEST_CUES = 2  # by which a paper is known to be of a field


@dataclass(frozen=True)
class Convention:
    """A row of the table, whose opening says what each field is."""

    kind: str
    names: str
    example: str
    says: str
    called: str | None = None
    function: str | None = None
    near: str = ""
    unless: str = ""


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((shipped_templates() / "conventions.toml").read_text(encoding="utf-8"))


def conventions() -> list[Convention]:
    return [Convention(**row) for row in _table()["convention"]]


@cache
def _by_name() -> dict[tuple[str, str], Convention]:
    return {(row.kind, name): row for row in conventions() for name in row.names.split()}


def letter_of(atom: Atom) -> str:
    """A name as the table writes it: without marks, and plain if it is bold."""
    return styled(atom.text, atom.font) if atom.font in STYLES.keys() - {"bold"} else atom.text


def convention_of(name: Atom | str, kind: str) -> Convention | None:
    return _by_name().get((kind, name if isinstance(name, str) else letter_of(name)))


def is_usually(name: Atom | str, *kinds: str) -> bool:
    """Whether a letter has one of these conventions. Whoever acts on that must say so."""
    return any(convention_of(name, kind) for kind in kinds)


def index_letters() -> list[str]:
    """For an index that we bring in ourselves."""
    return [name for kind, name in _by_name() if kind == "index"]


def usual_meaning(atom: Atom, is_called: bool, topic: str) -> str | None:
    """What the paper's field mostly means by a name, with its subscript or else without."""
    letter = unicodedata.normalize("NFC", letter_of(atom) + _ACCENTS.get(atom.accent, ""))
    names = [f"{letter}_{''.join(map(letter_of, atom.sub or atom.sup))}", letter]
    for name in (f"{name}()" if is_called else name for name in names):
        for field in _fields_of(topic):
            if usual := field["usual"].get(name):
                return str(usual)
    plain = usual_meaning(replace(atom, accent=""), is_called, topic) if atom.accent else None
    return plain and marked_meaning(atom, plain)


def marked_meaning(atom: Atom, letter_meaning: str) -> str:
    """What an accent, a prime or a script mostly makes of a letter that has this meaning."""
    mark = atom.accent or ("star" if key_of(atom.sup) == "*" else "prime" if atom.primes else "")
    marks = _table()["marks"]
    return str(marks.get(mark, marks["script"])).format(letter_meaning)


@lru_cache(maxsize=8)
def _fields_of(topic: str) -> list[dict[str, Any]]:
    """The narrowest first. A field without cues holds everywhere."""
    return [
        field
        for field in _table()["field"]
        if "cues" not in field
        or len(set(re.findall(rf"\b(?:{field['cues']})", topic.lower()))) >= _FEWEST_CUES
    ]
