"""Which letters make one name, and when two names are one."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

from paperread.maths import limits
from paperread.maths.functions import function_named
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.tex import scanner
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, sign, substitute

_EXTREMES = {"max": "max", "min": "min", "sup": "max", "inf": "min"}
_EXTREMES |= {"argmax": "argmax", "argmin": "argmin"}
_ANY_INDEX = sign("□")


@dataclass(frozen=True)
class Spelling:
    """What is known of the names in a formula before it is read."""

    words: frozenset[str] = frozenset()  # runs of letters that are one name
    letters: frozenset[str] = frozenset()  # letters that are names by themselves
    guessed: set[str] = field(default_factory=set, compare=False)  # words by their look alone

    def is_word(self, run: str, is_called: bool) -> bool:
        if run in self.words or (function_named(run) and not run.isupper()):
            return True
        if set(run) <= self.letters or not _looks_like_a_word(run, is_called):
            return False
        self.guessed.add(run)
        return True


def _looks_like_a_word(letters: str, is_called: bool) -> bool:
    if is_usually(letters, "word"):
        return True
    if re.fullmatch(r"([A-Z]?[a-z]{2,})+[A-Z]*", letters) and len(letters) > 3:
        return bool(re.search("[aeiouy]", letters[1:])) and not re.fullmatch("[i-n]+", letters)
    if re.fullmatch("[b-df-hj-np-tv-z][aeou][b-df-hj-np-tv-z]", letters):
        return True
    return is_called and bool(re.fullmatch(r"[A-Z]{3,}|[A-Z][a-z]{2}|LN", letters))


def scan(latex: str, spelling: Spelling | None = None) -> Atoms:
    atoms = scanner.scan(latex, (spelling or Spelling()).is_word)
    if sum(bool(reduction_named(atom)) for atom in every_atom(atoms)) > limits.MOST_SUMS:
        raise CannotRunError(f"It has more than {limits.MOST_SUMS} sums.")
    return _with_plain_indices(atoms)


def _with_plain_indices(atoms: Atoms) -> Atoms:
    """Where a whole vᵢ is set in bold, its i is still the plain index."""
    every = list(every_atom(atoms))
    lowered = Counter(part.key for atom in every if atom.font == "bold" for part in atom.sub)
    if not lowered:
        return atoms
    uses = Counter(atom.key for atom in every)
    renaming: dict[str, Atoms] = {
        atom.key: (plain,)
        for atom in every
        if atom.font == "bold" and lowered[atom.key] == uses[atom.key]
        if is_usually((plain := replace(atom, font="")).key, "index", "time")
    }
    return substitute(atoms, renaming) if renaming else atoms


@lru_cache(maxsize=4096)
def atoms_of(latex: str) -> Atoms:
    """A piece of a paper's maths by itself. Nothing, if it is past a limit."""
    try:
        return scan(latex)
    except CannotRunError:
        return ()


@lru_cache(maxsize=4096)
def symbol_key(latex: str) -> str:
    """The same for all the ways to type one symbol, and different for any two symbols."""
    return key_of(atoms_of(latex)) or latex


def stem(atom: Atom) -> Atom:
    """A name without its superscript."""
    return replace(atom, sup=()) if atom.sup else atom


@lru_cache(maxsize=4096)
def family_key(atom: Atom, indices: frozenset[str] = frozenset()) -> str:
    """The same for x_i, x_j and x_{t-1}. `indices` holds other scripts that pick a member."""

    def blanked(script: Atoms) -> Atoms:
        if len(script) == 3 and script[1].is_sign("+-") and script[2].kind == "number":
            script = script[:1]
        return tuple(
            _ANY_INDEX
            if part.key in indices or is_usually(part.key, "index", "time")
            else replace(part, parts=tuple(map(blanked, part.parts)))
            for part in script
        )

    if not (atom.sub or atom.sup):
        return atom.key
    return replace(atom, sub=blanked(atom.sub), sup=blanked(atom.sup)).key


def reduction_named(atom: Atom) -> str | None:
    """What a sign such as ∑ or 𝔼 does over the index that stands under it."""
    if atom.is_sign("∑∏"):
        return "sum" if atom.text == "∑" else "prod"
    if atom.kind == "word":
        return _EXTREMES.get(atom.text.replace(" ", "")) if atom.sub else None
    has_range = any(part.is_sign("=∈∼") for part in atom.sub)
    if not (has_range or atom.font == "blackboard"):
        return None
    return next((kind for kind in ("sum", "prod", "mean") if is_usually(atom, kind)), None)
