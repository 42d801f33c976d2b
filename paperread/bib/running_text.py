"""Writes text, code and maths as LaTeX for a document's body. It needs no package."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby

from paperread.bib.escaping import escape_characters, exactly
from paperread.bib.maths import safe_maths

_TEXT_SCRIPTS = {"^": r"\textsuperscript", "_": r"\textsubscript"}
# A .bib file has no use for these. In a table they are all that a cell says.
_TABLE_MARKS = {
    sign: latex
    for signs, latex in {
        "✓✔☑": r"{$\surd$}", "✗✘✕✖": r"{$\times$}", "▲△": r"{$\bigtriangleup$}",
        "▼▽": r"{$\bigtriangledown$}", "●": r"{$\bullet$}", "○◦": r"{$\circ$}", "★": r"{$\star$}",
        "‡": r"\ddag{}",
    }.items()
    for sign in signs
}  # fmt: skip
_SPECIAL_IN_CODE = '\\{}$&#^_%~<>|"`-'


class LatexWriter:
    """What is raised or lowered stays so."""

    def __init__(self) -> None:
        self.changes: list[str] = []  # whatever will look different
        self.kept: list[str] = []  # typed characters for which LaTeX has no command

    def quoted(self, text: str) -> str:
        """For a paper's words, which come out in ASCII as they do in a .bib file."""
        return _with_scripts(text, self._quoted)

    def _quoted(self, text: str) -> str:
        pieces = re.split(f"([{''.join(_TABLE_MARKS)}])", text)
        return "".join(_TABLE_MARKS.get(p) or escape_characters(p, self.changes) for p in pieces)

    def typed(self, text: str) -> str:
        """For a reader's words, of which no character is replaced or dropped."""
        written = _with_scripts(unicodedata.normalize("NFC", text), self._characters)
        return re.sub("-(?=-)", "-{}", written)  # or --all would begin with a dash

    def code(self, text: str) -> str:
        signs = (
            rf"\symbol{{{ord(sign)}}}" if sign in _SPECIAL_IN_CODE else self.typed(sign)
            for sign in text
        )
        return r"\texttt{" + "".join(signs).replace(" ", r"\ ") + "}"

    def maths(self, latex: str) -> str:
        source = "".join(f"{sign}{{{run}}}" if sign else run for sign, run in _runs(latex))
        return f"${safe_maths(source, self.changes, self._character) or '{}'}$"

    def _characters(self, text: str) -> str:
        opened = re.sub(r'(?<![^ (\[])"', "“", text)
        return "".join(map(self._character, opened))

    def _character(self, character: str) -> str:
        written = exactly(character)
        if written and (
            character.isascii() or character.isspace() or not _is_stand_in(character, written)
        ):
            return written
        self.kept.append(character)
        return character


def _is_stand_in(character: str, written: str) -> bool:
    """Such as 1 for ①."""
    return written == unicodedata.normalize("NFKC", character)


def _with_scripts(text: str, write: Callable[[str], str]) -> str:
    return "".join(
        f"{_TEXT_SCRIPTS[sign]}{{{write(run)}}}" if sign else write(run)
        for sign, run in _runs(text)
    )


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Cut 10⁻³ into ("", "10") and ("^", "−3")."""
    for sign, characters in groupby(text, _script_sign):
        run = "".join(characters)
        yield sign, unicodedata.normalize("NFKC", run) if sign else run


def _script_sign(character: str) -> str:
    form = unicodedata.decomposition(character).partition(" ")[0]
    return {"<super>": "^", "<sub>": "_"}.get(form, "")
