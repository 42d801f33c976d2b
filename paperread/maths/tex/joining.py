"""Joins the atoms that are typed apart and read as one: 0.5, :=, arg max, three dots."""

import re
from dataclasses import replace

from paperread.maths.tex.atoms import Atom, key_of, sign

_PAIRS = {":=": "≔", "=:": "≕", "<=": "≤", ">=": "≥", "==": "=", "..": "…", "….": "…"}
_NO_FACTOR = re.compile(r"[*⋆]|[(\[]\w([+-]\d)?[)\]]")  # in a superscript
_NEGATED = {"=": "≠", "∈": "∉"}


def join_atoms(atoms: list[Atom]) -> list[Atom]:
    joined: list[Atom] = []
    for position, atom in enumerate(atoms):
        both = _joined(joined[-1], atom, atoms[position + 1 : position + 2]) if joined else None
        if both:
            joined[-1] = replace(both, sub=atom.sub, sup=atom.sup, primes=atom.primes)
        else:
            joined.append(atom)
    return [_transposed_whole(atom) for atom in joined]


def _transposed_whole(atom: Atom) -> Atom:
    """W^{(l)T} is the transpose of W^{(l)}, and its two marks are no product."""
    if not (atom.is_name and atom.sup[1:]) or atom.sup[-2].is_sign("-+,"):
        return atom
    *label, mark = atom.sup
    if not (mark.is_sign("⊤") or (mark.key == "T" and _NO_FACTOR.fullmatch(key_of(tuple(label))))):
        return atom
    return Atom("fence", "", ((replace(atom, sup=tuple(label)),),), sup=(mark,))


def _joined(last: Atom, atom: Atom, following: list[Atom]) -> Atom | None:
    if last.sub or last.sup or last.primes:
        return None
    if last.kind == "number" and not (last.font or atom.font):
        is_point = atom.is_sign(".") and "." not in last.text
        if atom.kind == "number" or (is_point and following and following[0].kind == "number"):
            return replace(last, text=last.text + atom.text)
    if last.kind == atom.kind == "sign":
        if last.text + atom.text in _PAIRS:
            return sign(_PAIRS[last.text + atom.text])
        if last.text in ("\\not", "\u0338") and atom.text in _NEGATED:
            return sign(_NEGATED[atom.text])
    if last.text == "arg" and atom.text in ("max", "min"):
        return replace(last, text=f"arg{atom.text}")
    is_numbered = last.text.isupper() and atom.kind == "number" and not (atom.font or atom.sup)
    if last.key == last.text and is_numbered and following and following[0].is_sign("="):
        return Atom("word", last.text + atom.text)  # F1 = …
    if last.is_sign("#") and atom.is_name:
        return Atom("word", f"#{atom.text}")
    if last.kind == "word" and atom.kind == "letter" and last.text.count(" ") > 1:
        return replace(last, text=f"{last.text} {atom.text}")  # "tokens in book i"
    if last.kind == "word" and atom.is_sign("@") and following:
        return replace(last, text=f"{last.text}@")
    if last.kind == "word" and last.text[-1] in "@-" and atom.kind in ("letter", "number"):
        return replace(last, text=last.text + atom.text)
    return None
