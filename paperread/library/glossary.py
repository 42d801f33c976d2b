"""The shipped signs, groundwork and glossary, with a library's own additions."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from paperread.disk.text import read_text
from paperread.errors import PaperreadError
from paperread.resources import shipped_templates

FILE = "glossary.toml"
_SIGNS, _GROUNDWORK, _SENSES = "signs.toml", "groundwork.toml", "senses.toml"
_SUPPORTING_SHARE = 1 / 3  # of a term's uses, which must have a cue near them

# Given a term's spellings, the text around each of a paper's uses of it, in lower case.
TextAround = Callable[[Sequence[str]], list[str]]


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    long: str | None = None
    example: str | None = None  # text, with LaTeX between dollars
    level: int | None = None  # of groundwork: from 1, taught at school, to 4
    called: str | None = None  # the name of a sign
    everyday: bool = False  # too common a word to be looked for in a paper
    spellings: tuple[str, ...] = ()
    sense: str | None = None  # such as "in attention", of a word that has others
    cues: tuple[str, ...] = ()  # how the words begin that show this sense


class Glossary:
    """With `text_around`, it is one paper's, and holds back the senses that it does not use."""

    def __init__(self, user_templates: Path, text_around: TextAround | None = None) -> None:
        self._text_around = text_around
        self._is_meant = cache(self._has_support)
        cues = _table(shipped_templates() / _SENSES)
        shipped = (shipped_templates() / name for name in (_SIGNS, _GROUNDWORK, FILE))
        terms = [term for path in shipped for term in _read(path, cues)]
        own = _read(path, cues) if (path := user_templates / FILE).is_file() else []
        self._terms = _by_key((s, term) for term in terms for s in term.spellings)
        self._terms |= _by_key((s, term) for term in own for s in term.spellings)
        spelled = [(name, term) for name, senses in self._terms.items() for term in senses]
        words = [(name, term) for name, term in reversed(spelled) if not term.called]
        self._lowered = _by_key((name.lower(), term) for name, term in words)
        self._folded = _by_key((folded(term.long), term) for _, term in words if term.long)
        self._folded |= _by_key((folded(term.called), term) for _, term in spelled if term.called)
        self._folded |= _by_key((folded(name), term) for name, term in words)

    def exactly(self, name: str) -> Term | None:
        """Case matters for an acronym in a paper: mAP is not MAP."""
        return next(filter(self._is_meant, self._terms.get(name, ())), None)

    def loosely(self, name: str) -> Term | None:
        return next(iter(self.meant_by(name)), None)

    def meant_by(self, name: str) -> list[Term]:
        """Those of a name's entries that the paper's use of it allows."""
        return list(filter(self._is_meant, self.senses_of(name)))

    def senses_of(self, name: str) -> list[Term]:
        """All its entries, also by its plural, an acronym's words, and what a sign is called."""
        exact = self._terms.get(name) or self._terms.get(name.replace(" ", ""))
        found = exact or self._lowered.get(name.lower()) or self._folded.get(folded(name))
        return found or self._terms.get(f"\\{name}", [])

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

    def _has_support(self, term: Term) -> bool:
        """Whether enough uses have one of its cues near. A term that is not used fits any sense."""
        uses = self._text_around(term.spellings) if term.cues and self._text_around else []
        if not uses:
            return True
        own = {spelling.lower() for spelling in term.spellings}
        others = (cue for cue in term.cues if not any(name.startswith(cue) for name in own))
        cue = re.compile(rf"\b(?:{'|'.join(map(re.escape, others))})")
        return sum(1 for text in uses if cue.search(text)) >= _SUPPORTING_SHARE * len(uses)

    def _places(self, text: str) -> dict[int, Term]:
        """Where each use starts. Of two that overlap, the longer counts."""
        lowered = text.lower()
        places: dict[int, Term] = {}
        covered: set[int] = set()
        for name in sorted(
            (name for name in self._lowered if name in lowered), key=len, reverse=True
        ):
            sought = (t for t in self._lowered[name] if not t.everyday and (t.level or not t.long))
            if not (term := next(filter(self._is_meant, sought), None)):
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


def _by_key(pairs: Iterable[tuple[str, Term]]) -> dict[str, list[Term]]:
    """Entries that name their senses stand side by side. Otherwise a later one takes the key."""
    table: dict[str, list[Term]] = {}
    for key, term in pairs:
        others = [held for held in table.get(key, ()) if held.sense and held.sense != term.sense]
        table[key] = [*others, term] if term.sense else [term]
    return table


def _table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, 2**22))
    except tomllib.TOMLDecodeError as error:
        raise PaperreadError(f"{path} is not valid TOML: {error}. Correct it.") from error


def _read(path: Path, cues: dict[str, Any]) -> list[Term]:
    table = _table(path)
    for name, entry in table.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("means"), str):
            raise PaperreadError(f'{path}: {name} has no meaning. Give it a line means = "…".')
    return [_term(name, entry, cues) for name, entry in table.items()]


def _term(name: str, entry: dict[str, Any], cues: dict[str, Any]) -> Term:
    def text(key: str) -> str | None:
        return str(entry.get(key) or "") or None

    def listed(key: str) -> list[str]:
        given = entry.get(key, [])
        return [str(item) for item in (given if isinstance(given, list) else [given])]

    # Earlier releases called a single cue `beside`.
    own_cues = listed("cues") or listed("beside") or cues.get(text("sense") or "", [])
    return Term(
        name,
        entry["means"],
        long=text("long"),
        example=text("example"),
        level=entry["level"] if isinstance(entry.get("level"), int) else None,
        called=text("name"),
        everyday=bool(entry.get("everyday")),
        spellings=(name, *listed("also")),
        sense=text("sense"),
        cues=tuple(cue.lower() for cue in own_cues),
    )
