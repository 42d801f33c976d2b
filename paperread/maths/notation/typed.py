"""Finds the symbol of a paper that a reader means by what they type."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from paperread.errors import UsageError
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.names import Spelling, atoms_of, scan, symbol_key
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, latex_of, split_at
from paperread.model.content import Content
from paperread.model.notation import END, SUB, SUP
from paperread.model.outline import Outline
from paperread.model.tex import to_marked
from paperread.model.tex.commands import ALPHABETS, GREEK, MATHS_ACCENTS, usual_name
from paperread.model.text import first_few, one_line, shorten

_LONGEST_NAME = 200
_ECHOED = 40  # characters of a name in a message
_MOST_OFFERED = 6
_REMEMBERED = 4096  # spellings
_SCRIPT_MARKS = str.maketrans({SUB: "_", SUP: "^", END: None, "⊤": "T"})
_BREAKS_A_LINE_OF_NOTES = re.compile(r"`|<!--|\n")


class SymbolNames:
    """Those in some formulas: each as it is written, and without either script or both."""

    def __init__(self, formulas: Iterable[str]) -> None:
        atoms = (atom for latex in formulas for atom in every_atom(atoms_of(latex)))
        names = {atom.key: atom for atom in atoms if atom.is_name}.values()
        self._atoms = {form.key: form for atom in names for form in _forms(atom)}

    def __contains__(self, latex: str) -> bool:
        return symbol_key(latex) in self._atoms

    def fitting(self, typed: str) -> list[str]:
        """The LaTeX of the name that is typed exactly, or else of all that it may stand for."""
        if exact := self._atoms.get(symbol_key(typed)):
            return [latex_of((exact,))]
        names = (latex_of((atom,)) for atom in self._atoms.values())
        return [name for name in names if may_mean(typed, name)]

    def only(self, typed: str) -> str:
        """The LaTeX of the one name that fits."""
        found, echo = self.fitting(typed), shorten(one_line(typed), _ECHOED)
        if not found:
            raise UsageError(
                f"The paper has no symbol “{echo}”. Write it as the paper does, such as x_i."
            )
        if len(found) > 1:
            names = first_few(found, _MOST_OFFERED)
            raise UsageError(f"“{echo}” fits several symbols: {names}. Give one of them in full.")
        return found[0]

    def raised(self, latex: str) -> list[str]:
        """The forms of a name that carry a superscript or a prime."""
        key, atoms = symbol_key(latex), self._atoms.values()
        marked = (atom for atom in atoms if atom.sup or atom.primes)
        return [
            latex_of((atom,))
            for atom in marked
            if key in (atom.key, replace(atom, sup=(), primes=0).key)
        ]


def names_of(outline: Outline, content: Content) -> SymbolNames:
    """Those of a whole paper, in its displays and in its text."""
    displays = [equation.latex for equation in outline.equations if equation.latex]
    symbols = [symbol.latex for equation in outline.equations for symbol in equation.symbols]
    defined = [symbol.latex for symbol in outline.symbols] + [v.latex for v in outline.values]
    spans = (span for passage in content.passages for span in passage.spans)
    inline = [span.name for span in spans if span.kind in ("maths", "symbol")]
    return SymbolNames(dict.fromkeys([*displays, *symbols, *defined, *inline]))


def meant_by(name: str, formula: Atoms, spelling: Spelling, is_array: bool = False) -> Atoms:
    """What a reader's name or term stands for in one formula: the one name that fits, or itself."""
    try:
        typed = scan(name, spelling)
    except CannotRunError as error:
        raise UsageError(
            f"A name cannot be read. {error} Write it as the equation does."
        ) from error
    present = list(every_atom(formula))
    if is_array:  # The y of K_y or of f(y) = … is not the array that is given, if that is bold.
        labels = {id(s[0]) for atom in present for s in (atom.sub, atom.sup) if len(s) == 1}
        labels |= {id(a) for a in every_atom(split_at(formula, "=")[0]) if "=" in key_of(formula)}
        present = [atom for atom in present if atom.font or id(atom) not in labels]
    forms = {form.key: form for atom in present if atom.is_name for form in _forms(atom)}
    fitting = [form for form in forms.values() if may_mean(name, latex_of((form,)))]
    return (fitting[0],) if len(fitting) == 1 and key_of(typed) not in forms else typed


def may_mean(typed: str, latex: str) -> bool:
    """Whether this is the name, but for backslashes, fonts, braces and the forms of a letter."""
    if len(typed := typed.strip("$")) > _LONGEST_NAME:
        return False
    written = _plainly(latex)
    for spelling in {typed, re.sub(r"(?<![\\A-Za-z])[A-Za-z]{2,}", _as_command, typed)}:
        wanted = _plainly(spelling)
        if wanted and wanted in (written, re.sub("[_^]", "", written)):
            return True
    return False


def _as_command(word: re.Match[str]) -> str:
    """A shell takes the backslash from \\beta_1, and people leave it out."""
    name = usual_name(word[0])
    is_command = name in GREEK or name in MATHS_ACCENTS or name in ALPHABETS or name == "top"
    return f"\\{word[0]} " if is_command else word[0]


@lru_cache(maxsize=_REMEMBERED)
def _plainly(latex: str) -> str:
    if len(atoms := atoms_of(latex)) == 1:  # which puts its scripts in one order
        latex = latex_of(atoms)
    text = unicodedata.normalize("NFKC", to_marked(latex).translate(_SCRIPT_MARKS))
    return re.sub(r"[\s()]", "", text)


def _forms(atom: Atom) -> Iterator[Atom]:
    for form in (atom, replace(atom, sup=()), replace(atom, sub=()), atom.bare):
        if not _BREAKS_A_LINE_OF_NOTES.search(latex_of((form,))):
            yield form
