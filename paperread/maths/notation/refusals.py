"""Names that stand for no number: tensors, operators, sets and units."""

import re
from itertools import pairwise

from paperread.maths.functions import function_named
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import KIND_OF_RANK, Ledger
from paperread.maths.notation.names import atoms_of, family_key, reduction_named, stem
from paperread.maths.notation.usage import tensor_indices
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    every_atom,
    key_of,
    mentions,
    shown,
)
from paperread.maths.tex.statements import Statement

_COMPLEX = "may be the imaginary unit, or stand for something complex."
_GROWTH = "It gives an order of growth, and not a number."
_TENSORS = "It is written with tensors, whose sums are left unwritten."
_REFUSALS = {
    "lim": "It holds a limit, which no finite calculation reaches.",
    "lg": "lg has base 2 in some fields and 10 in others. Write the base.",
}


def refuse_tensors(ledger: Ledger, statement: Statement) -> None:
    """Raise CannotRunError where an index is repeated to stand for a sum that is not written."""
    atoms = [atom for atom in every_atom(statement.atoms) if not ledger.told((stem(atom),))]
    scripts = [script for atom in atoms for script in (atom.sub, atom.sup)]
    left = statement.sides[0] if statement.relations else ()
    factors = (atom for atom in atoms if atom not in left and not reduction_named(atom))
    lowered = {part.key for atom in factors for part in atom.sub if is_usually(part, "tensor")}
    is_contracted = any(key_of(atom.sup) in lowered and atom.is_name for atom in atoms)
    has_tensors = any(_is_tensor(ledger, atom) for atom in atoms if atom.is_name)
    if has_tensors or (is_contracted and not ledger.own.bound & lowered):
        raise CannotRunError(_TENSORS)
    is_implied = ledger.text_says(
        r"summation convention|einstein.{0,12}(conv|nota|sum)|repeated (\w+ )?ind"
    )
    if is_implied and not ledger.own.bound and any(part.is_name for s in scripts for part in s):
        raise CannotRunError(_TENSORS)
    for one, other in (pair for row in ledger.rows for pair in pairwise(row)):
        indices = [[p for p in (*a.sub, *a.sup) if ledger.is_index(p)] for a in (one, other)]
        is_array = any(len(own) > 1 for own in indices) or bool(one.sup) != bool(other.sup)
        for index in set(indices[0]) & set(indices[1]) if one.is_name and other.is_name else ():
            is_placed = index.key in {*ledger.own.bound, *ledger.given} or mentions(
                left, {index.key}
            )
            if is_array and not is_placed and key_of((*one.sup, *other.sup)) in ("", index.key):
                raise CannotRunError(
                    f"The index {shown((index,))} is neither summed over nor on the left side."
                )


def _is_tensor(ledger: Ledger, name: Atom) -> bool:
    """Whether a name has a tensor's indices, or leaves off those that it has elsewhere."""
    if ledger.has_tensors and is_usually(key_of(name.sup), "tensor"):
        return True
    if not any(name.bare.key in usage.tensors for usage in ledger.usages(name)):
        return False
    if name.sub or tensor_indices(name.sup):
        return bool(tensor_indices(name.sub) or tensor_indices(name.sup))
    kind = ledger.kind((name.bare,))
    return not (kind and kind.kind in KIND_OF_RANK and kind.evidence != "font")


def refuse_what_is_no_function(ledger: Ledger, head: Atom, fence: Atom) -> None:
    """Raise CannotRunError if a name before a bracket gives no number."""
    if ledger.told((stem(head),)) or key_of((head, fence)) in ledger.given:
        return
    is_bare = not head.sub or any(atom.kind == "number" for atom in every_atom(fence.inside))
    if is_bare and ledger.serves_as(head, "growth"):
        raise CannotRunError(_GROWTH)
    if is_usually(head.key, "imaginary") and not ledger.meaning((head,)):
        raise CannotRunError(f"{head.text} {_COMPLEX}")
    kinds = (ledger.kind((atom,)) for atom in fence.inside if atom.is_name)
    if any(kind and kind.kind == "operator" for kind in kinds):
        raise CannotRunError(f"{shown((head, fence))} is a function of an operator.")
    if key_of(fence.inside) == "·":
        raise CannotRunError(f"{shown((head, fence))} is a whole function, and not one value.")
    is_shift = any(atom.is_sign("-") for atom in fence.inside) and fence.inside[0].is_name
    meaning = (ledger.meaning((stem(head),)) or "delta").lower()
    is_number = not re.search("dirac|delta", meaning) or family_key(head) in ledger.own.operands
    if is_shift and is_usually(head, "kronecker") and not (is_number or ledger.is_given(head)):
        raise CannotRunError(f"{shown((head, fence))} may be Dirac's impulse, which is no number.")


def refuse_raised_call(ledger: Ledger, call: Atoms) -> None:
    """Raise CannotRunError if the l of f(x)^l may be part of its name."""
    letter, *rest = call[-1].sup
    spoken_of = (atoms for atoms in map(atoms_of, ledger.context.nearby) if len(atoms) == 2)
    is_name = any(a.bare == call[0].bare and b.key == call[-1].key for a, b in spoken_of)
    is_plain = letter.is_name and not (rest or ledger.given or is_usually(letter, "transpose"))
    if is_plain and (is_name or is_usually(letter, "label")):
        raise CannotRunError(f"It is not clear whether {shown(call)} is a power or a name.")


def refuse_what_is_no_number(ledger: Ledger, row: Atoms, indices: frozenset[str]) -> None:
    """Raise CannotRunError if the name that starts a row, and is not called, has no value."""
    atom, following = row[0], row[1] if row[1:] else None
    name, written = stem(atom), shown((stem(atom),))
    kind = ledger.kind((name,))
    if kind and kind.kind == "operator":
        raise CannotRunError(f"{written} is an operator, which acts on what follows it.")
    is_applied = following and (following.parts or following.is_sign("∘"))
    if ledger.told((name,)) == "function" and not is_applied:
        raise CannotRunError(f"{written} is a function, as you say, but nothing is given to it.")
    if ledger.told((name,)) or ledger.is_given(atom):
        return
    said = ledger.description((name,))
    if kind and kind.kind == "set" and " of " not in (ledger.meaning((name,)) or ""):
        raise ledger.unclear(name, f"{written} is a set or an array", "vector", "matrix")
    if "quaternion" in said.head:
        raise CannotRunError(f"{written} is a quaternion, and those are not run.")
    if is_usually(atom, "kronecker") and any(part.sub for part in atom.sub) and not said.kind:
        raise CannotRunError(f"{written} may be Dirac's impulse, which is no number.")
    if atom.font == "script" and ledger.serves_as(atom, "growth"):
        raise CannotRunError(_GROWTH)
    if any(is_usually(word, "unit") for word in atom.text.split()):
        raise CannotRunError(f"{written} is a unit, and units are not worked out.")
    if atom.text == "in" and following:  # of e^{inθ}
        raise CannotRunError(f"The i of “in” {_COMPLEX}")
    if atom.text in _REFUSALS:
        raise CannotRunError(_REFUSALS[atom.text])
    if is_usually(atom, "reals", "integers") and atom.font == "blackboard":
        raise CannotRunError("It is about sets or spaces, and not about numbers.")
    is_index = name.key in indices or ledger.has_as_index(name)
    is_spoken_of = ledger.is_spoken_of((name,))
    is_real = is_spoken_of and not ledger.text_says("imaginary|complex|fourier|phas|√")
    if not (atom.sub or is_index or is_real or ledger.sizes((name,))) and ledger.serves_as(
        atom, "imaginary"
    ):
        raise CannotRunError(f"{written} {_COMPLEX}")
    is_known = bool(ledger.meaning((name,))) or (atom.kind == "word" and is_spoken_of)
    is_sign = atom.kind == "word" and (function_named(atom.text) or is_usually(atom, "operation"))
    if is_sign and not is_known and not (atom.sub and not following):
        raise CannotRunError(f"It is not clear what “{atom.text}” does here.")
    if not (following and following.kind == "letter"):
        return
    is_change = ledger.serves_as(atom, "differential") or is_usually(following, "time")
    if is_usually(atom.key, "differential") and is_change:
        raise CannotRunError(f"{written}{shown((following,))} is a differential, not a number.")
    is_fancy = atom.font in ("script", "fraktur", "blackboard")
    if is_fancy and not kind and not is_known:
        raise ledger.unclear(name, f"{written} is an operator or a number", "number", "matrix")
