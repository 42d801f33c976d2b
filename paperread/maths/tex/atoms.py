"""Maths as TeX sees it: a row of atoms, each with its own subscript and superscript."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from paperread.model.tex import to_unicode
from paperread.model.tex.commands import GREEK_NAMES, OPERATORS, SIGN_NAMES

Atoms = tuple["Atom", ...]
AtomKind = Literal[
    "letter",
    "word",  # a name of several letters
    "prose",  # "where", "if", or a remark
    "number",
    "sign",
    "fence",  # `text` is its two brackets, or "" for braces that only group
    "command",  # frac, sqrt or binom
    "table",  # `text` is "matrix" or "cases"; `parts` holds the cells, row by row
]
ROW_BREAK, WIDE_SPACE = "\n", "\t"
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_FONTS = {"bold": "boldsymbol", "script": "mathcal", "blackboard": "mathbb", "fraktur": "mathfrak"}
_ESCAPED = {"{": r"\{", "}": r"\}", "%": r"\%", "#": r"\#", "&": r"\&", "$": r"\$", "_": r"\_"}
_WRITTEN = _ESCAPED | {ROW_BREAK: " ", WIDE_SPACE: r"\quad ", "‖": r"\|", "\\": r"\backslash "}
# Signs that differ only in how they were typed. Letters are never alike: ϕ is not φ.
_ALIKE = str.maketrans("∣∗⋆⋯", "|**…")


@dataclass(frozen=True)
class Atom:
    kind: AtomKind
    text: str
    parts: tuple[Atoms, ...] = ()
    font: str = ""
    accent: str = ""
    primes: int = 0
    sub: Atoms = ()
    sup: Atoms = ()
    columns: int = 0  # of a table
    spaced: bool = False  # a thin space stands before it
    is_upright: bool = field(default=False, compare=False)  # a letter or a word, typed as text

    @cached_property
    def key(self) -> str:
        """The same for all the ways to type one thing, such as W^Q_i and W_{i}^{Q}."""
        inner = ",".join(map(key_of, self.parts))
        if self.kind == "fence":
            text = f"{self.text[:1]}{inner}{self.text[1:]}"
        else:
            text = self.text.replace(" ", "") + (f"<{inner}>" if self.parts else "")
        marks = "".join(f"@{mark};" for mark in (self.font, self.accent) if mark)
        sub = f"_<{key_of(self.sub)}>" if self.sub else ""
        sup = f"^<{key_of(self.sup)}>" if self.sup else ""
        return f"{marks}{text}{'′' * self.primes}{sub}{sup}".translate(_ALIKE)

    @property
    def bare(self) -> "Atom":
        return replace(self, sub=(), sup=()) if self.sub or self.sup else self

    @property
    def is_name(self) -> bool:
        return self.kind in ("letter", "word")

    @property
    def inside(self) -> Atoms:
        return self.parts[0]

    def is_sign(self, signs: str) -> bool:
        return self.kind == "sign" and len(self.text) == 1 and self.text in signs

    def is_fence(self, *pairs: str) -> bool:
        return self.kind == "fence" and self.text in pairs


def sign(text: str) -> Atom:
    return Atom("sign", text)


def bracketed(atoms: Atoms) -> Atom:
    return Atom("fence", "()", (atoms,))


def key_of(atoms: Atoms) -> str:
    return "".join(atom.key for atom in atoms)


def every_atom(atoms: Atoms) -> Iterator[Atom]:
    """These atoms and all that are inside them, scripts too."""
    for atom in atoms:
        yield atom
        for inner in (*atom.parts, atom.sup, atom.sub):
            yield from every_atom(inner)


def mentions(atoms: Atoms, keys: frozenset[str] | set[str]) -> bool:
    return any(atom.key in keys for atom in every_atom(atoms))


def substitute(atoms: Atoms, replacements: Mapping[str, Atoms]) -> Atoms:
    """Put other atoms in place of each name that has one of these keys. A power stays on."""
    result: list[Atom] = []
    for atom in atoms:
        if atom.key in replacements:
            result += replacements[atom.key]
            continue
        sup = substitute(atom.sup, replacements)
        if atom.sup and (new := replacements.get(replace(atom, sup=()).key)):
            single = len(new) == 1 and not new[0].sup
            result.append(replace(new[0] if single else bracketed(new), sup=sup))
            continue
        parts = tuple(_filled(part, replacements) for part in atom.parts)
        result.append(replace(atom, parts=parts, sub=substitute(atom.sub, replacements), sup=sup))
    return tuple(result)


def _filled(part: Atoms, replacements: Mapping[str, Atoms]) -> Atoms:
    """What fills a bracket alone needs no bracket of its own."""
    new = substitute(part, replacements)
    is_doubled = len(part) == 1 and part[0].is_name and len(new) == 1 and new[0].is_fence("()")
    return new[0].inside if is_doubled and not new[0].sup else new


def split_at(atoms: Atoms, signs: str) -> list[Atoms]:
    pieces: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.is_sign(signs):
            pieces.append([])
        else:
            pieces[-1].append(atom)
    return [tuple(piece) for piece in pieces]


def rows_of(table: Atom) -> list[tuple[Atoms, ...]]:
    starts = range(0, len(table.parts), table.columns)
    return [table.parts[start : start + table.columns] for start in starts]


def shown(atoms: Atoms) -> str:
    """For a sentence that people read."""
    return to_unicode(latex_of(atoms))


def latex_of(atoms: Atoms) -> str:
    text = ""
    for atom in atoms:
        piece = _latex(atom)
        text += f" {piece}" if piece[:1].isalpha() and _ENDS_IN_COMMAND.search(text) else piece
    return text.strip()


def _latex(atom: Atom) -> str:
    text = _nucleus(atom)
    if atom.font:
        is_latin = atom.font == "bold" and atom.text.isascii()
        text = f"\\{'mathbf' if is_latin else _FONTS[atom.font]}{{{text}}}"
    if atom.accent:
        text = f"\\{atom.accent}{{{text}}}"
    text += "'" * atom.primes
    for mark, script in (("^", atom.sup), ("_", atom.sub))[:: 1 if atom.primes else -1]:
        if script:
            body = latex_of(script)
            text += mark + (body if len(body) == 1 else f"{{{body}}}")
    return text


def _nucleus(atom: Atom) -> str:
    parts = [latex_of(part) for part in atom.parts]
    match atom.kind:
        case "letter" if atom.text in GREEK_NAMES:
            return f"\\{GREEK_NAMES[atom.text]}"
        case "number" if "e" in atom.text:
            return atom.text.replace("e", r"\mathrm{e}{") + "}"
        case "word" if atom.text in OPERATORS and not atom.is_upright:
            return f"\\{atom.text}"
        case "word" | "prose":
            text = "".join(_ESCAPED.get(c, c) for c in atom.text if c not in "\\^~")
            return f"\\text{{ {text} }}" if atom.kind == "prose" else f"\\text{{{text}}}"
        case "fence" if not atom.text:
            return f"{{{parts[0]}}}"
        case "fence":
            left, right = (_character(bracket) for bracket in atom.text)
            if any(inner.text in ("frac", "∑", "∏") for inner in atom.inside):
                left, right = f"\\left{left}", f"\\right{right}"
            return f"{left}{' ' if left[-1].isalpha() else ''}{parts[0]}{right}"
        case "command" if atom.text == "sqrt" and len(parts) == 2:
            return f"\\sqrt[{parts[1]}]{{{parts[0]}}}"
        case "command":
            return f"\\{atom.text}" + "".join(f"{{{part}}}" for part in parts)
        case "table":
            rows = (" & ".join(map(latex_of, row)) for row in rows_of(atom))
            name = "cases" if atom.text == "cases" else "bmatrix"
            return f"\\begin{{{name}}}" + r" \\ ".join(rows) + f"\\end{{{name}}}"
    return _character(atom.text)


def _character(text: str) -> str:
    if text in _WRITTEN:
        return _WRITTEN[text]
    return f"\\{SIGN_NAMES[text]}" if text in SIGN_NAMES else text
