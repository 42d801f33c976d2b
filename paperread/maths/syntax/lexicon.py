"""The two questions that grammar cannot settle: is f(x) a product, and is x^k a power?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from paperread.maths.syntax.habits import is_place
from paperread.maths.syntax.vocabulary import function_named
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of
from paperread.maths.tex.characters import GREEK_NAMES

_FUNCTION_LETTERS = "fgFGϕφψΦΨσΓℓ"
_DECAYS = "γβλρ"
_COUNTS = "abnkmpdqrNKMD"


@dataclass(frozen=True)
class Lexicon:
    """What is known of a formula's names, by their keys."""

    given: Mapping[str, int] = field(default_factory=dict)  # with the number of axes of each
    values: frozenset[str] = frozenset()  # known to stand for numbers or arrays
    functions: Mapping[str, str] = field(default_factory=dict)  # with the operation, or ""
    labelled: frozenset[str] = frozenset()  # names that hold their superscript, as W^Q does
    indices: frozenset[str] = frozenset()  # the letters in the scripts of the left side

    def is_given(self, atom: Atom) -> bool:
        """Whether it has a value, by itself or as one of a family."""
        return any(name.key in self.given for name in (atom, replace(atom, sub=()), atom.bare))

    def usual_function(self, atom: Atom) -> str | None:
        if atom.accent or atom.primes or atom.key in self.given:
            return None
        name = replace(atom, sup=()).key
        if name in self.functions:
            return self.functions[name] or None
        return function_named(atom.text) if atom.kind == "word" else None

    def is_call(self, head: Atom, fence: Atom) -> bool:
        """Whether a name and the bracket after it are a function at work, and not a product."""
        name = replace(head, sup=())
        if key_of((head, fence.bare)) in self.given or key_of((head, fence)) in self.given:
            return True
        if is_transpose(head.sup):
            return False
        if any(atom.is_sign("∣|‖=∈>≤≥<") for atom in fence.inside):
            return True
        if any(atom.is_sign(",;") for atom in fence.inside):
            return fence.text == "()" or head.kind == "word" or head.font == "script"
        if head.key in self.functions or name.key in self.functions:
            return True
        if fence.text == "[]" and is_place(fence) and self.given.get(head.key) != 0:
            is_known = all(self.given.get(atom.key, 0) == 0 for atom in fence.inside)
            if is_known and fence.inside[0].text in "ijkmnt":
                return True  # x[n - 1]
        is_simple = len(fence.inside) == 1 and fence.inside[0].kind in ("letter", "word", "number")
        if self.is_given(head) or self.is_given(name):
            if key_of(fence.inside) in ("t", "k", "n") and fence.inside[0].key not in self.given:
                return True  # x(t), its value at some time
            is_entry = is_simple and not self.given.get(fence.inside[0].key)
            return is_entry and self.given.get(head.key, 0) > 0 and not _is_bold(fence.inside[0])
        if head.kind == "word" or head.font in ("script", "blackboard"):
            return head.key not in self.values or is_simple
        if is_simple:
            return fence.text == "()" or not fence.sup
        if head.key in self.values or name.key in self.values or fence.text != "()":
            return False
        is_sum = any(atom.is_sign("+-") for atom in fence.inside)
        if head.text in _FUNCTION_LETTERS and not _is_bold(head):
            return not (is_sum and fence.sup and head.sub)
        # Around a mere product, brackets would be needless unless they held an argument.
        is_weights = head.text in "WU" or _is_bold(head)
        if not (is_sum or fence.sup or is_weights or _has_fraction(fence.inside)):
            return True
        is_parametrised = any(atom.text in "θϕφψ" for atom in head.sub)
        is_nested_call = len(fence.inside) == 2 and fence.inside[1].is_fence("()")
        is_moment = key_of(fence.inside)[:2] in ("t+", "t-") and len(fence.inside) == 3
        return is_parametrised or is_moment or (is_nested_call and not is_weights)

    def is_label(self, atom: Atom) -> bool:
        """Whether a name's superscript is part of the name, and not a power or a transpose."""
        sup, base = atom.sup, replace(atom, sup=())
        if atom.key in self.given or replace(atom, sub=()).key in self.given:
            return True
        if is_transpose(sup):
            return self._is_last_step(atom)
        if key_of(sup) == "+" and atom.text.isupper() and self.given.get(base.key) == 2:
            return False  # a pseudo-inverse
        if all(part.is_sign("∗⋆+-") for part in sup) or sup[0].kind == "prose":
            return True
        if len(sup) == 1 and sup[0].is_fence("()", "[]", "⟨⟩"):
            return self.given.get(base.key) != 0 and not _has_fraction(sup[0].inside)
        if base.key == "e" and "e" not in self.values:
            return False
        if key_of(sup) in ("l", "ℓ") and key_of(sup) not in self.given and atom.text not in _DECAYS:
            return self.given.get(base.key) != 0  # a layer
        if self.is_given(base):
            is_family = self.given.get(base.key, self.given.get(atom.bare.key, 0)) > len(atom.sub)
            is_index = len(sup) == 1 and sup[0].kind == "letter" and sup[0].key not in self.given
            return is_family and is_index and atom.text.islower() and atom.text not in _DECAYS
        if key_of(sup) in ("0", "1"):
            return True
        if _has_fraction(sup) or sup[0].is_sign("-") or all(p.kind == "number" for p in sup):
            return len(sup) == 1 and atom.key in self.labelled
        return not _looks_like_power(atom)

    def _is_last_step(self, atom: Atom) -> bool:
        return atom.sup[0].text == "T" and atom.key in self.labelled


def is_transpose(sup: Atoms) -> bool:
    return len(sup) == 1 and sup[0].key in ("T", "⊤", "@script;T")


def _is_bold(atom: Atom) -> bool:
    return atom.font == "bold"


def _has_fraction(atoms: Atoms) -> bool:
    return any(atom.text in ("frac", "/") for atom in atoms)


def _looks_like_power(atom: Atom) -> bool:
    letters = [part for part in every_atom(atom.sup) if part.is_name]
    if atom.font or not letters or any(p.kind == "word" or p.text in "lℓL" for p in letters):
        return False
    if any(part.is_sign(",→") for part in atom.sup):
        return False
    if len(letters) > 1 and len(letters) == len(atom.sup):
        return False
    if atom.text in _DECAYS:
        return letters[0].text.islower() or letters[0].text in _COUNTS
    if letters[0].text in GREEK_NAMES:
        return letters[0].text in "αβγλκη"
    if letters[0].sub:
        return atom.text in "pqθπ" or atom.accent == "hat"
    return atom.text in "xpqrntd" and not atom.sub and letters[0].text in _COUNTS
