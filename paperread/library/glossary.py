"""The shipped signs, groundwork and glossary, with a library's own additions."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paperread.disk.text import read_text
from paperread.errors import PaperreadError
from paperread.resources import shipped_templates

FILE = "glossary.toml"
_SIGNS, _GROUNDWORK = "signs.toml", "groundwork.toml"


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    long: str | None = None
    example: str | None = None  # text, with LaTeX between dollars
    level: int | None = None  # of groundwork: from 1, taught at school, to 4
    called: str | None = None  # the name of a sign
    everyday: bool = False  # too common a word to be looked for in a paper
    beside: str = ""  # a word that a text must also use for this sense to be meant


class Glossary:
    def __init__(self, user_templates: Path) -> None:
        self._terms: dict[str, Term] = {}
        shipped = [shipped_templates() / name for name in (_SIGNS, _GROUNDWORK, FILE)]
        for path in (*shipped, user_templates / FILE):
            if path.is_file():
                self._terms |= _read(path)
        words = [(name, term) for name, term in reversed(self._terms.items()) if not term.called]
        self._lowered = {name.lower(): term for name, term in words}
        self._folded = {folded(term.long): term for _, term in words if term.long}
        self._folded |= {folded(term.called): term for term in self._terms.values() if term.called}
        self._folded |= {folded(name): term for name, term in words}

    def exactly(self, name: str) -> Term | None:
        """Case matters for an acronym in a paper: mAP is not MAP."""
        return self._terms.get(name)

    def loosely(self, name: str) -> Term | None:
        """Also by its plural, by what an acronym stands for, and by what a sign is called."""
        exact = self._terms.get(name) or self._terms.get(name.replace(" ", ""))
        found = exact or self._lowered.get(name.lower()) or self._folded.get(folded(name))
        return found or self._terms.get(f"\\{name}")

    def names(self) -> list[str]:
        return [name for name in self._terms if not name.startswith("\\")]

    def words_in(self, text: str) -> list[Term]:
        """Return the terms other than acronyms that a text uses, in its order."""
        places = self._places(text)
        return list(
            dict.fromkeys(places[place] for place in sorted(places) if not places[place].long)
        )

    def groundwork_in(self, text: str) -> Counter[Term]:
        """How often a text uses each term that has a level."""
        return Counter(term for term in self._places(text).values() if term.level)

    def _places(self, text: str) -> dict[int, Term]:
        """Where each use starts. Of two that overlap, the longer counts."""
        lowered = text.lower()
        places: dict[int, Term] = {}
        covered: set[int] = set()
        for name in sorted(
            (name for name in self._lowered if name in lowered), key=len, reverse=True
        ):
            term = self._lowered[name]
            if term.everyday or term.beside not in lowered or (term.long and not term.level):
                continue
            for found in re.finditer(rf"{re.escape(name)}s?\b", lowered):
                before = lowered[found.start() - 1 : found.start()]
                if not (before.isalnum() or before == "-" or found.start() in covered):
                    places[found.start()] = term
                    covered.update(range(*found.span()))
        return places


def folded(words: str) -> str:
    """The same for "Byte-Pair Encodings" and "byte pair encoding", and for -ise and -ize."""
    text = re.sub(r"[\s\-–]+", "", words.lower()).replace("isation", "ization")
    return text.removesuffix("s")


def _read(path: Path) -> dict[str, Term]:
    try:
        table = tomllib.loads(read_text(path, 2**22))
    except tomllib.TOMLDecodeError as error:
        raise PaperreadError(f"{path} is not valid TOML: {error}. Correct it.") from error
    terms: dict[str, Term] = {}
    for name, entry in table.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("means"), str):
            raise PaperreadError(f'{path}: {name} has no meaning. Give it a line means = "…".')
        also = entry.get("also", [])
        spellings = [name, *map(str, also if isinstance(also, list) else [also])]
        terms |= dict.fromkeys(spellings, _term(name, entry))
    return terms


def _term(name: str, entry: dict[str, Any]) -> Term:
    def text(key: str) -> str | None:
        return str(entry.get(key) or "") or None

    level = entry["level"] if isinstance(entry.get("level"), int) else None
    everyday, beside = bool(entry.get("everyday")), text("beside") or ""
    return Term(
        name, entry["means"], text("long"), text("example"), level, text("name"), everyday, beside
    )
