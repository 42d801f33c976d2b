"""Whether a superscript is a power, a part of the name or a transpose, and what a prime is."""

import re
from dataclasses import replace
from itertools import pairwise

from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Fact, Ledger
from paperread.maths.notation.names import family_key, reduction_named, stem
from paperread.maths.notation.signs import is_conjugated
from paperread.maths.notation.usage import is_a_time_step, tensor_indices, usage_in
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, latex_of, mentions, shown
from paperread.model.corrections import Correction, Kind

_ARRAYS = ("vector", "matrix", "array")
_NUMBERS = ("number", "probability")
_MARKS = {"†": "dagger", "∘": "degrees", "⊤": "transpose", "-⊤": "inverse_transpose"}
_MARKS |= {"-T": "inverse_transpose"}
_EXPONENT = re.compile(r"(?i)^(?:\S+ ){0,2}(?:order|degree|exponent|power|elasticit|coefficient)")
_COUNTER = re.compile(
    r"(?i)\b(?:step|time|layer|iteration|round|epoch|period|head|index|level|stage|block|class"
    r"|task|sample|example|agent|client|view|channel|frame)"
)
_SAID = {
    "power": "a power",
    "label": "part of the name",
    "transpose": "a transpose",
    "pseudo_inverse": "the pseudo-inverse",
}


def superscript_of(ledger: Ledger, atom: Atom) -> str:
    """ "power", "label", or the name of the operation that it stands for."""
    name = (atom,)
    found: Fact | None
    if told := ledger.told(name, True) or ledger.told((stem(atom),), True):
        found = Fact(told, "reader")
    elif atom.is_name and ledger.told(name):
        found = Fact("label", "reader")
    elif atom.is_name and {atom.key, replace(atom, sub=()).key} & ledger.given.keys():
        found = Fact("label", "given")
    elif atom.is_name and key_of(atom.sup) == "∘":  # E° is a standard potential
        is_angle = "angle" in ledger.description((stem(atom),)).head
        found = Fact("degrees" if is_angle else "label", "use")
    elif key_of(atom.sup) in ("†", "+") and ledger.text_says("pseudo-? ?inverse|penrose"):
        found = Fact("pseudo_inverse", "paper")
    elif (
        key_of(atom.sup) == "*"
        and is_conjugated(ledger, atom)
        and not _is_array(ledger, stem(atom))
    ):
        found = Fact("conjugate", "paper")
    elif key_of(atom.sup) in _MARKS:
        found = Fact(_MARKS[key_of(atom.sup)], "use")
    elif len(atom.sup) == 1 and is_usually(atom.sup[0], "transpose", "conjugate"):
        found = _of_transposing_letter(ledger, atom)
    else:
        found = _of_name(ledger, atom) if atom.is_name else _of_bracket(atom)
    if not found:
        choice: Kind = "transpose" if is_usually(atom.sup[0], "transpose") else "label"
        question = f"the superscript of {shown(name)} is a power or {_SAID[choice]}"
        raise ledger.unclear(atom, question, "power", choice)
    may_transpose = atom.sup[1:] and atom.sup[-2].text.islower() and atom.sup[-1].key == "T"
    is_label = found.kind == "label" and found.evidence not in ("reader", "given")
    if may_transpose and is_label and _is_a_factor(ledger, atom):
        raise ledger.unclear(atom, f"the T of {shown(name)} transposes it", "label")
    if found.kind == "dagger" and atom.is_name and not _is_array(ledger, stem(atom), True):
        raise CannotRunError(f"{shown(name)} may be the adjoint of an operator, and no array.")
    if found.evidence == "convention":
        other: Kind = "power"
        if found.kind in ("power", "pseudo_inverse"):
            other = "transpose" if is_usually(atom.sup[0], "transpose") else "label"
        sentence = f"is taken to be {_SAID[found.kind]}, and not {_SAID[other]}."
        correction = Correction(latex_of(name), other)
        ledger.guess(atom, f"The superscript of {shown(name)} {sentence}", correction)
    return found.kind


def _of_bracket(fence: Atom) -> Fact:
    sup = fence.sup
    if key_of(sup) == "+":
        return Fact("positive_part", "use")
    is_counted = len(sup) == 1 and sup[0].is_fence("()") and _is_place(sup[0].inside)
    is_word = fence.kind == "fence" and len(sup) == 1 and sup[0].kind == "word" and not sup[0].sub
    return Fact("label" if is_counted or is_word or key_of(sup) == "*" else "power", "use")


def _of_transposing_letter(ledger: Ledger, atom: Atom) -> Fact | None:
    """T and H, which also count the steps of a sum, and name a teacher or a hidden layer."""
    letter, name, inside = atom.sup[0], stem(atom), atom.inside if atom.parts else ()
    names = [name] if atom.is_name else [a for a in every_atom(inside) if a.is_name]
    if any(_is_array(ledger, stem(each)) for each in names):
        return Fact("transpose", "paper" if atom.is_name else "use")
    is_own = _is_a_name(ledger, letter)
    is_share = not atom.is_name and key_of(inside[:2]) in ("1+", "1-")
    if atom.is_name and ledger.is_used(atom, "labelled") and not ledger.text_says("transpos"):
        return Fact("label", "use")
    is_raised_too = any(
        stem(other).key == name.key and other.sup[1:] and not other.sup[0].is_sign("-")
        for other in ledger.atoms
    )
    if is_own and (is_raised_too or all(_is_number(ledger, stem(each)) for each in names)):
        return Fact("power", "use" if is_raised_too else "paper")
    if is_share or (atom.is_name and is_usually(name, "discount")):
        return Fact("power", "use" if is_own and is_share else "convention")
    if not is_own and is_usually(letter, "transpose") and not ledger.gloss((atom,)).meaning:
        return Fact("transpose", "use")
    if atom.is_name and not _is_a_factor(ledger, atom) and not ledger.given.get(name.key):
        return _of_name(ledger, atom)
    has_arrays = any(_is_array(ledger, stem(a)) for a in ledger.atoms if a.is_name)
    if is_own and ledger.context.has_paper and not has_arrays:
        return None
    return Fact("transpose", "convention")


def _of_name(ledger: Ledger, atom: Atom) -> Fact | None:
    name, sup = stem(atom), atom.sup
    if ledger.has_tensors and (tensor_indices(sup) or is_usually(key_of(sup), "tensor")):
        return Fact("label", "use")
    if all(part.is_sign("∗⋆+-‡♯#") for part in sup):
        return _of_sign(ledger, atom)
    if all(part.is_fence("()", "[]", "⟨⟩") for part in sup):
        inside = sup[0].inside
        is_power = not _is_place(inside) and _is_number(ledger, name)
        if is_power or ledger.given.get(name.key) == 0:
            return Fact("power", "use")
        if any(part.text in ("frac", "/") for part in inside):
            return None if ledger.context.has_paper else Fact("power", "use")
        return Fact("label", "use")
    if name.sub and re.fullmatch(r"\d\d+", key_of(sup)) and not ledger.is_given(name):
        return None  # M_*^{100} may be the mass within 100.
    if key_of(sup) == "-1" and sum(map(ledger.is_index, name.sub)) > 1:
        raise CannotRunError(
            f"{shown((atom,))} may be an entry of an inverse, or one over an entry."
        )
    if not any(part.is_name or part.kind == "prose" for part in every_atom(sup)):
        is_first = key_of(sup) in ("0", "1") and not is_usually(name, "discount")
        firsts = [replace(name, sup=(Atom("number", digit),)) for digit in "01"]
        is_next = key_of(sup).isdigit() and any(
            first.key in ledger.keys or ledger.is_spoken_of((first,)) for first in firsts
        )
        is_next |= key_of(sup) == "2" and any(
            other.bare.key == name.bare.key and key_of(other.sup) == "1" for other in ledger.atoms
        )
        return Fact(
            "label" if is_first or (is_next and not is_usually(name, "discount")) else "power",
            "use",
        )
    return _by_evidence(ledger, atom) or _by_convention(ledger, atom) or _by_values(ledger, atom)


def _of_sign(ledger: Ledger, atom: Atom) -> Fact:
    name, is_own = stem(atom), ledger.gloss((atom,)).meaning or ledger.is_used(atom, "labelled")
    is_paired = any(stem(a).key == name.key and key_of(a.sup) == "-" for a in ledger.atoms)
    is_beside = name in ledger.atoms and not _is_array(ledger, name) and not ledger.given
    if key_of(atom.sup) == "+" and is_beside and not (is_own or is_usually(name, "matrix")):
        is_left = any(statement.sides[0] == (atom,) for statement in ledger.statements)
        if not is_left:
            raise ledger.unclear(atom, f"{shown((atom,))} is a positive part or a name", "label")
    if not is_own and not is_paired and _is_a_factor(ledger, atom):
        if key_of(atom.sup) == "+" and is_usually(name, "matrix") and not _is_number(ledger, name):
            return Fact("pseudo_inverse", "convention")
        if key_of(atom.sup) == "*" and _stands_beside_itself(ledger, atom, name):
            return Fact("transpose", "convention")
    return Fact("label", "use")


def _by_evidence(ledger: Ledger, atom: Atom) -> Fact | None:
    name, sup = stem(atom), atom.sup
    exponents = [part for part in sup if part.is_name]
    is_number = _is_number(ledger, name)
    if is_usually(name.key, "discount") and any(is_a_time_step(*two) for two in pairwise(sup)):
        return Fact("power", "use")
    if (meaning := ledger.gloss((atom,)).meaning) and "power" not in meaning:
        return Fact("label", "paper")
    if (
        sup[0].kind == "letter"
        and sup[0].is_upright
        and not sup[1:]
        and not ledger.is_used(sup[0], "mentioned")
    ):
        return Fact("label", "font")
    if any(part.is_sign(",:→<") or part.kind == "prose" for part in sup):
        return Fact("label", "use")
    if ledger.is_used(atom, "labelled") and not (is_number and is_usually(name, "rate")):
        return Fact("label", "use")
    kind = ledger.kind((name,))
    is_raised = any(is_usually(a, "exponent") and ledger.is_used(a, "mentioned") for a in exponents)
    is_raised = is_raised or (len(exponents) > 1 and any(part.is_sign("-") for part in sup))
    if kind and kind.kind == "vector" and not is_raised:
        return Fact("label", kind.evidence)
    are_names = all(_is_a_name(ledger, part) for part in exponents)
    if sup[0].kind == "word" or (sup[1:] and len(exponents) == len(sup)):  # r^{max}, W^{hx}
        return Fact("power" if is_number and are_names and not name.sub else "label", "use")
    if not _is_place(sup):
        return Fact("power", "use")
    if _EXPONENT.search(ledger.meaning(sup) or ""):
        return Fact("power", "paper")
    if is_number and are_names:
        return Fact("power", kind.evidence if kind else "paper")
    if ledger.context.has_paper and not (are_names or is_usually(sup[0], "exponent")):
        return Fact("label", "use")
    return None


def _by_convention(ledger: Ledger, atom: Atom) -> Fact | None:
    name, exponent = stem(atom), next(part for part in atom.sup if part.is_name)
    said, given = ledger.description((name,)), ledger.given.get(name.key)
    is_marked = bool(name.sub or name.font or name.accent)
    is_counted = is_usually(exponent, "index", "time")
    if is_usually(name, "rate"):
        role = "power"
    elif is_usually(exponent, "label") or (is_usually(name, "weights") and not said.is_square):
        role = "label"
    elif is_usually(exponent, "exponent") and exponent.key in ledger.own.bound:
        role = ""
    elif is_usually(exponent, "exponent") or _is_square(ledger, name):
        role = "power"
    elif is_marked or (said.head.endswith("s") and said.kind == "value"):
        counter = ledger.meaning((exponent,))
        role = "label" if is_counted and (not counter or _COUNTER.search(counter)) else ""
    elif said.kind and _is_a_name(ledger, exponent):
        role = "power"  # The paper speaks of it, and never with this superscript.
    elif is_usually(name, "variable"):
        is_lowered = any(mentions(a.sub, {exponent.key}) for a in ledger.atoms if a.is_name)
        is_power = is_lowered or is_usually(exponent, "degree")
        role = "power" if is_power else "label" if is_counted else ""
    else:
        role = ""
    if role == "label" and given == 0:
        return Fact("power", "given")
    return Fact(role, "convention") if role else None


def _by_values(ledger: Ledger, atom: Atom) -> Fact | None:
    name = stem(atom)
    if not ledger.is_given(name):
        return None
    is_exponent = any(part.key in ledger.given for part in atom.sup)
    is_family = ledger.given.get(name.key, ledger.given.get(name.bare.key, 0)) > len(name.sub)
    return Fact("label" if is_family and not is_exponent else "power", "given")


def is_squared_call(ledger: Ledger, head: Atom) -> bool:
    """f²(x) is f(x)², unless the paper numbers its functions, as in Q¹(s) and Q²(s)."""
    if key_of(head.sup) != "2":
        return False
    if told := ledger.told((head,), True):
        return told == "power"
    first = replace(head, sup=(Atom("number", "1"),))
    usages = (*ledger.usages(head), *map(usage_in, ledger.context.nearby))
    is_numbered = any(first.key in usage.labelled or usage.numbers_calls for usage in usages)
    return not is_numbered


def is_primed_transpose(ledger: Ledger, atom: Atom) -> bool:
    """Whether a prime transposes, as in X′X, and does not make a new name, as in s′."""
    if atom.primes != 1 or atom.sup:
        return False
    if told := ledger.told((atom,), True):
        return told == "transpose"
    if not _may_be_transposed(ledger, atom):
        return False
    if ledger.text_says(r"prime.{0,30}transpos|transpos.{0,30}prime"):
        return True
    for other in (a for a in ledger.atoms if a.primes == 1 and _may_be_transposed(ledger, a)):
        plain = replace(other, primes=0)
        is_product = any(
            other.key in (one.key, two.key) and all(_may_be_an_array(ledger, a) for a in (one, two))
            for row in ledger.rows
            for one, two in pairwise(row)
        )
        is_gram = _stands_beside_itself(ledger, other, plain)
        if is_gram and ledger.context.has_paper and not _may_be_an_array(ledger, other):
            question = f"the prime of {shown((other,))} transposes it or is part of the name"
            raise ledger.unclear(other, question, "transpose", "label")
        if is_product or is_gram:
            sentence = f"The prime of {shown((atom,))} is taken to transpose it."
            ledger.guess(atom, sentence, Correction(latex_of((atom,)), "label"))
            return True
    return False


def _may_be_an_array(ledger: Ledger, atom: Atom) -> bool:
    parts = (replace(part, primes=0) for part in every_atom((atom,)) if part.is_name)
    return any(_is_array(ledger, name, True) for part in parts for name in (part, stem(part)))


def _may_be_transposed(ledger: Ledger, atom: Atom) -> bool:
    plain = replace(atom, primes=0)
    if not atom.is_name:
        return not atom.sup and (atom.is_fence("()") or (atom.kind == "number" and bool(atom.font)))
    is_own = ledger.is_given(atom) or ledger.told((atom,)) or ledger.gloss((atom,)).meaning
    is_declared = ledger.sizes((atom,)) is not None
    is_called = {family_key(atom), family_key(plain)} & ledger.own.called
    return not (atom.sup or is_own or is_declared or is_called or _is_number(ledger, plain))


def _is_place(sup: Atoms) -> bool:
    """Whether a superscript could count the members of a family, as l and t + 1 do."""
    return bool(re.fullmatch(r"(\w|\d+)([+-]\w)?", key_of(sup))) and (
        len(sup) == 1 or (sup[0].is_name and not sup[-1].is_name)
    )


def _is_array(ledger: Ledger, name: Atom, or_given: bool = False) -> bool:
    kind = ledger.kind((name,))
    return bool((kind and kind.kind in _ARRAYS) or (or_given and ledger.given.get(name.key)))


def _is_square(ledger: Ledger, name: Atom) -> bool:
    sizes = [key_of(size) for size in ledger.sizes((name,)) or ()]
    return len(sizes) == 2 and sizes[0] == sizes[1]


def _is_number(ledger: Ledger, name: Atom) -> bool:
    kind = ledger.kind((name,))
    if kind and kind.evidence == "use":  # An entry may have a label above it too.
        return False
    return kind.kind in _NUMBERS if kind else ledger.declaration((name,)).range is not None


def _is_a_name(ledger: Ledger, letter: Atom) -> bool:
    """Whether a letter of a superscript stands for something by itself, anywhere."""
    is_lowered = any(mentions(atom.sub, {letter.key}) for atom in ledger.atoms)
    return is_lowered or bool(ledger.meaning((letter,))) or ledger.is_used(letter, "mentioned")


def _is_a_factor(ledger: Ledger, atom: Atom) -> bool:
    """Whether it stands next to another factor, or before one with a dot between."""
    for row in ledger.rows:
        for one, other in pairwise(row):
            is_after = one.key == atom.key and (other.kind != "sign" or other.is_sign("·×∑∇"))
            is_before = other.key == atom.key and one.kind != "sign" and not reduction_named(one)
            if is_after or is_before:
                return True
    return False


def _stands_beside_itself(ledger: Ledger, marked: Atom, plain: Atom) -> bool:
    """As in X′X and x′Ax, but not in k(x, x′) or xx′/r."""
    for row in ledger.rows:
        is_open = False
        for atom in row:
            if is_open and atom.key == plain.key:
                return True
            is_open = atom.key == marked.key or (is_open and atom.kind != "sign")
    return False
