"""Whether a name is a function or a factor, and which usual function it stands for."""

import re

from paperread.maths.functions import FUNCTIONS, function_named, rule_of
from paperread.maths.notation.conventions import convention_of, is_usually
from paperread.maths.notation.ledger import Fact, Ledger, may_hold
from paperread.maths.notation.names import family_key, stem
from paperread.maths.notation.usage import FormulaUsage, holds_arguments
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, latex_of, shown
from paperread.model.corrections import Correction

_ARRAYS = ("vector", "matrix", "array")
_APPLIED = ("function", "operator")


def is_call(ledger: Ledger, head: Atom, fence: Atom) -> bool:
    """Whether a name and the bracket after it are a function at work, and not a product."""
    found = _called_by_evidence(ledger, head, fence) or _called_by_convention(ledger, head, fence)
    name = shown((stem(head),))
    if not found:
        question = f"{name} is a function or a number"
        raise ledger.unclear(stem(head), question, "function", "number")
    ledger.roles.setdefault(stem(head).key, found)
    is_function = found.kind == "function"
    if found.evidence in ("convention", "font"):
        sentence = "a function, and not a factor" if is_function else "a factor, and not a function"
        other = Correction(latex_of((stem(head),)), "number" if is_function else "function")
        ledger.guess(head, f"{name} is taken to be {sentence}.", other)
    return is_function


def _called_by_evidence(ledger: Ledger, head: Atom, fence: Atom) -> Fact | None:
    name = stem(head)
    told, is_listed = ledger.told((name,)), any(a.is_sign(",;∣") for a in fence.inside)
    if told in _APPLIED or (told in ("number", "matrix") and not is_listed):
        return Fact("function" if told in _APPLIED else "factor", "reader")
    if {key_of((head, fence.bare)), key_of((head, fence))} & ledger.given.keys():
        return Fact("function", "given")
    if fence.sub[1:] and len(fence.inside) == 1 and fence.inside[0].sup:
        return Fact("factor", "use")  # w (A²)ᵢⱼ
    if fence.text == "[]" and any(atom.is_sign("‖") for atom in fence.inside):  # W[h ‖ x]
        kind = ledger.kind((name,))
        if kind.kind in _ARRAYS if kind else is_usually(head, "weights"):
            return Fact("factor", "use")
    if holds_arguments(fence) or (is_listed and (head.kind == "word" or head.font == "script")):
        return Fact("function", "use")
    if is_listed:  # W[h, x]
        kind = ledger.kind((name,))
        is_array = kind.kind in _ARRAYS if kind else is_usually(head, "matrix", "weight")
        return Fact("factor" if is_array or key_of(head.sup) == "⊤" else "function", "use")
    if len(fence.inside) == 1 and not fence.inside[0].sup and ledger.is_used(name, "called"):
        return Fact("function", "use")  # w(θ)²
    if re.fullmatch(r"-?[\d./]+", key_of(head.sup)) and not is_usually(head, "function"):
        is_power = key_of(head.sup) not in ("0", "1") and not ledger.is_used(name, "called")
        if is_power and ledger.description((name,)).kind not in ("function", "open"):
            return Fact("factor", "use")  # Σ⁻¹(x − μ)
    if near := _first_use(ledger, name, wide=False):
        return near
    is_near = any(may_hold(latex, head.text) for latex in ledger.context.nearby)
    is_far = ledger.context.nearby and not is_near
    if is_far and is_usually(head, "function") and _needs_no_brackets(fence):
        return None  # What the paper says of the letter elsewhere may be of another thing.
    if kind := ledger.kind((name,)):
        if kind.kind in _APPLIED:
            return Fact("function", kind.evidence)
        if kind.evidence != "font" and kind.kind != "set" and not _is_step(fence):
            return Fact("factor", kind.evidence)
    if wider := _first_use(ledger, name, wide=True):
        return wider
    if ledger.is_given(name) and not (_is_step(fence) and ledger.given.get(name.key)):
        return Fact("factor", "given")
    said = ledger.description((name,))
    is_value = said.kind == "value" and not (
        is_usually(name, "function") or _needs_no_brackets(fence)
    )
    has_range = ledger.declaration((name,)).range and (name.sub or not is_usually(name, "function"))
    is_factor = is_value or ((said.kind == "factor" or has_range) and not _is_step(fence))
    return Fact("factor", "paper") if is_factor else None


def _first_use(ledger: Ledger, name: Atom, wide: bool) -> Fact | None:
    """The nearest formula that calls a name or calculates with it, and does not do both."""

    def role(usage: FormulaUsage) -> str | None:
        called, operand = (family_key(name) in table for table in (usage.called, usage.operands))
        operand = operand or (name.key in usage.defined and usage is not ledger.own)
        return None if called == operand else "function" if called else "factor"

    found = next(filter(None, map(role, ledger.usages(name, wide))), None)
    return Fact(found, "use") if found else None


def _called_by_convention(ledger: Ledger, head: Atom, fence: Atom) -> Fact | None:
    is_share = key_of(fence.inside[:2]) in ("1+", "1-")
    if head.font == "blackboard":  # which no factor is
        return Fact("function", "use")
    if head.kind == "word" or head.font == "script":
        return None if is_share and head.kind == "word" else Fact("function", "font")
    if is_usually(head, "function") and fence.text == "()":
        # A paper that never calls its g elsewhere may well mean a number by it.
        is_likely = _needs_no_brackets(fence) or ledger.description((stem(head),)).kind == "open"
        is_likely |= any(is_usually(atom, "weights") for atom in every_atom(fence.inside))
        is_doubted = not is_likely if ledger.context.has_paper else is_share and head.sub
        return None if is_doubted else Fact("function", "convention")
    is_parametrised = any(is_usually(part, "parameters") for part in head.sub)
    if _is_step(fence) and fence.text == "()" and ledger.kind((stem(head),)):
        is_time = is_usually(fence.inside[0], "time")
        return Fact("function", "convention") if is_time else None  # h(n − 1), of a height h
    if is_parametrised or _is_step(fence):
        return Fact("function", "convention")
    is_weight = is_usually(head, "factor") or (head.sub and is_usually(head, "weight"))
    if is_weight or head.font == "bold" or is_share or fence.text != "()":
        return Fact("factor", "convention")
    return Fact("function", "convention") if _needs_no_brackets(fence) else None


def _needs_no_brackets(fence: Atom) -> bool:
    """Around a mere product, brackets would be needless unless they held an argument."""
    is_loose = any(atom.is_sign("+-/±") or atom.text == "frac" for atom in fence.inside)
    return not (is_loose or fence.sup)


def _is_step(fence: Atom) -> bool:
    """Whether a bracket holds a moment or a place, as in x(t + 1) and x[n − k]."""
    if fence.text == "[]":
        places = (atom for atom in fence.inside if atom.kind != "sign" and atom.text != "mod")
        letters = [atom.key for atom in every_atom(tuple(places)) if atom.kind == "letter"]
        return (
            bool(letters)
            and is_usually(letters[0], "index", "time")
            and not any(atom.sub or atom.sup for atom in every_atom(fence.inside))
        )
    return bool(re.fullmatch(r".[+-]\d|t([+-][i-n\d])+", key_of(fence.inside))) and is_usually(
        fence.inside[0], "moment"
    )


def usual_function(ledger: Ledger, atom: Atom, following: Atom | None) -> str | None:
    """The row of functions.py that a name stands for, or "activation" for one that is left open."""
    name = stem(atom)
    if not atom.is_name or atom.accent or atom.primes or name.key in ledger.given:
        return None
    if ledger.told((name,)) not in (None, "function"):
        return None
    said = ledger.description((name,))
    if atom.kind == "word":
        is_quantity = ledger.is_spoken_of((name,)) and not (following and following.parts)
        row = None if is_quantity else function_named(atom.text)
        if row == "layer_norm" and ledger.text_says(rf"{atom.text}\S* (is|denotes) (the )?RMS"):
            return "rms_norm"
        # A paper's own sim or GELU outranks ours. Its softmax is written for one entry.
        is_open = row and (rule_of(row) == "entries" or FUNCTIONS[row].also)
        return None if is_open and ledger.is_used(name, "spelled_out") else row
    is_spelled_out = following and following.is_fence("()") and ledger.is_used(name, "spelled_out")
    if is_spelled_out and said.function in (None, "activation"):
        return None
    held = following.inside if following and following.parts else ()
    if said.function == "activation" and any(a.is_sign(",") or a.is_fence("{}") for a in held):
        return None  # A "nonlinear function" of several things is not applied entry by entry.
    if said.function and following and (following.is_fence("()", "[]") or said.kind == "function"):
        ledger.roles.setdefault(name.key, Fact("function", "paper"))
        return said.function
    convention = convention_of(atom, "named function")
    if not convention and _wraps_a_layer(ledger, atom, held):
        ledger.roles.setdefault(name.key, Fact("function", "use"))
        return "activation"
    if (
        not (convention and convention.function and following and following.is_fence("()"))
        or atom.sub
    ):
        return None
    written = key_of(tuple(atom for statement in ledger.statements for atom in statement.atoms))
    is_other = (
        key_of((atom, following.bare)) in ledger.given
        or any(part.is_name for part in atom.sup)
        or family_key(name) in ledger.own.operands
        or ledger.serves_as(atom, convention.kind) is None
        or is_usually(key_of(following.inside), "time")
        or any(key in ledger.own.called for key in convention.unless.split())
        or (
            convention.near
            and (ledger.context.has_paper or not re.search(convention.near, written))
        )
    )
    if is_other:
        return None
    ledger.roles.setdefault(name.key, Fact("function", "convention"))
    ledger.guess(atom, f"{shown((name,))} is taken to be {FUNCTIONS[convention.function].words}.")
    return convention.function


def _wraps_a_layer(ledger: Ledger, letter: Atom, held: Atoms) -> bool:
    """As the a of a(Wx + b) does, if nothing says that it is a number or another function."""
    is_layer = len(held) > 3 and held[-2].is_sign("+") and is_usually(held[-1], "bias")
    is_layer = is_layer and any(is_usually(atom, "weights") for atom in held)
    is_open = not (letter.font or ledger.meaning((letter,)) or ledger.is_given(letter))
    return is_layer and is_open and is_usually(letter, "activation")


def may_be_chained(ledger: Ledger, operands: list[Atoms]) -> bool:
    """Whether ∘ may chain functions, and not multiply entry by entry."""
    is_open = ledger.context.has_paper and not ledger.text_says(
        "hadamard|(element|entry)(.?wise| by )"
    )
    is_call = operands[-1][-1].is_fence("()") and len(operands[-1]) == 2
    return (is_open and is_call) or any(_is_function(ledger, atoms) for atoms in operands)


def _is_function(ledger: Ledger, atoms: Atoms) -> bool:
    """Whether a name without a bracket, as in f ∘ g, is a function."""
    kind = ledger.kind(atoms) if len(atoms) == 1 else None
    is_usual = len(atoms) == 1 and is_usually(atoms[0].key, "function") and not ledger.given
    return kind.kind in _APPLIED if kind else is_usual


def may_act_on(ledger: Ledger, atoms: Atoms) -> bool:
    """Whether a name before another may be a map, for all that its paper says."""
    if not ledger.context.has_paper or ledger.given or is_usually(atoms[-1], "count"):
        return False
    if any(map(ledger.is_index, atoms[-1].sub)):
        return False
    if ledger.has_tensors:
        return not is_usually(atoms[-1], "factor", "number")
    return is_usually(atoms[-1], "matrix") and not ledger.gloss(atoms).sentence
