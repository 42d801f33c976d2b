"""The shipped glossary, with a library's own additions."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from paperread.disk.text import read_text
from paperread.errors import PaperreadError
from paperread.resources import shipped_templates

FILE = "glossary.toml"


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    long: str | None = None


class Glossary:
    def __init__(self, user_templates: Path) -> None:
        self._terms: dict[str, Term] = {}
        for path in (shipped_templates() / FILE, user_templates / FILE):
            if path.is_file():
                self._terms |= _read(path)
        self._lowered = {name.lower(): term for name, term in reversed(self._terms.items())}

    def exactly(self, name: str) -> Term | None:
        """Case matters for an acronym in a paper: mAP is not MAP."""
        return self._terms.get(name)

    def loosely(self, name: str) -> Term | None:
        lowered = name.lower()
        spellings = (lowered, lowered.removesuffix("s"), lowered.replace(" ", "-"))
        found = (self._lowered.get(s) for s in (*spellings, lowered.replace("-", " ")))
        return self._terms.get(name) or next(filter(None, found), None)

    def names(self) -> list[str]:
        return list(self._terms)

    def words_in(self, text: str) -> list[Term]:
        """Return the terms other than acronyms that a text uses, in its order."""
        lowered = text.lower()
        places = {
            found.start(): term
            for name, term in self._lowered.items()
            if not term.long and name in lowered
            if (found := re.search(rf"(?<![\w-]){re.escape(name)}s?\b", lowered))
        }
        return list(dict.fromkeys(places[place] for place in sorted(places)))


def _read(path: Path) -> dict[str, Term]:
    try:
        table = tomllib.loads(read_text(path, 2**22))
    except tomllib.TOMLDecodeError as error:
        raise PaperreadError(f"{path} is not valid TOML: {error}. Correct it.") from error
    terms: dict[str, Term] = {}
    for name, entry in table.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("means"), str):
            raise PaperreadError(f'{path}: {name} has no meaning. Give it a line means = "…".')
        term = Term(name, entry["means"], str(entry.get("long") or "") or None)
        also = entry.get("also", [])
        terms |= dict.fromkeys([name, *map(str, also if isinstance(also, list) else [also])], term)
    return terms
