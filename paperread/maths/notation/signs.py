"""Letters that may stand for a sign or a constant, such as d, e, i, δ and Δ, and are no input."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from paperread.maths.functions import function_named
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import atoms_of, family_key, reduction_named, stem
from paperread.maths.notation.usage import holds_arguments, is_a_time_step
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    key_of,
    latex_of,
    mentions,
    shown,
    sign,
    split_at,
)
from paperread.model.corrections import Correction

_CONSTANTS = {"e": (math.e, "2.718…"), "π": (math.pi, "3.141…")}
_NO_EXPONENT = re.compile(r"\d+|\(?\w([+-]\d)?\)?")  # what any name may carry
_OF_OPERATORS = r"operator|hamiltonian|quantum|qubit|spinor|commut|quaternion"  # which i hints at
_SEEKS = re.compile(r"(?i)(mini|maxi)mi[sz]e|find$|solve$")
_LONGEST_NAME = 3  # letters that are given a value together, as δx is


def length_of_name(ledger: Ledger, row: Atoms) -> int:
    """How many atoms the name at the start of a row has: two for Δx."""
    for end in range(min(_LONGEST_NAME, len(row)), 1, -1):
        if all(atom.is_name for atom in row[:end]) and key_of(row[:end]) in ledger.given:
            return end
    is_prefix = (
        row[1:] and row[1].is_name and row[0] == row[0].bare and not function_named(row[1].text)
    )
    if not (is_prefix and (ledger.serves_as(row[0], "change") or _is_one_name(ledger, row[:2]))):
        return 1
    ledger.guess(row[0], f"{shown((row[0], row[1].bare))} is taken to be one name.")
    return 2


def _is_one_name(ledger: Ledger, pair: Atoms) -> bool:
    """Whether the text speaks of two letters together, as of δx, and never of the first alone."""
    beside = (atoms_of(latex) for latex in ledger.context.nearby)
    others = (atoms for atoms in beside if key_of(atoms) != key_of(pair))
    is_spoken_of = ledger.is_spoken_of(pair) and not is_usually(pair[0], "differential")
    is_prefix = pair[0].is_upright or is_usually(pair[0], "kronecker", "change")
    is_apart = any(mentions(atoms, {pair[0].key}) for atoms in others)
    return (is_spoken_of and is_prefix and not is_apart) or _marks_steps(ledger, pair[0])


def _marks_steps(ledger: Ledger, letter: Atom) -> bool:
    """Whether the paper has δt by itself or as a subscript, and no meaning for δ."""
    if not is_usually(letter.key, "kronecker") or ledger.meaning((letter,)):
        return False
    formulas = [*map(atoms_of, ledger.context.nearby), tuple(ledger.atoms)]
    rows = (*formulas, *(atom.sub for atoms in formulas for atom in atoms))
    return any(len(row) == 2 and is_a_time_step(*row) for row in rows)


def is_sought(atom: Atom) -> bool:
    """Whether a word sets a problem, as "minimize" and "find" do."""
    return bool(_SEEKS.match(atom.text))


def statistic_named(ledger: Ledger, atom: Atom, fence: Atom) -> str | None:
    """ "mean" for E[x], and "var" for Var(x)."""
    if any(part.is_sign(",") for part in fence.inside):
        return None
    if ledger.serves_as(atom, "variance"):
        return "var"
    return "mean" if fence.text == "[]" and ledger.serves_as(atom, "mean") else None


def chance_of(ledger: Ledger, drawn: Atoms) -> Atom | None:
    """The p_a of a ∼ p, where the paper lists the chances under that name."""
    if len(drawn) != 3 or not drawn[1].is_sign("∼") or drawn[2].sub:
        return None
    chance = replace(drawn[2], sub=drawn[:1])
    beside = (atom for latex in ledger.context.nearby for atom in atoms_of(latex))
    is_listed = any(atom.sub and atom.bare.key == drawn[2].key for atom in beside)
    is_listed = chance.key in ledger.keys or (is_listed and ledger.text_says("probabilit|chance"))
    is_lowered = any(
        mentions(atom.sub, {drawn[0].key})
        for atom in ledger.atoms
        if atom.is_name and not reduction_named(atom)
    )
    return chance if (is_listed and is_lowered) or ledger.is_spoken_of((chance,)) else None


def is_derivative(ledger: Ledger, atom: Atom, alone: bool) -> bool:
    """Whether a fraction is dy/dx or, if `alone`, d/dx."""
    if (atom.kind, atom.text) != ("command", "frac") or not atom.parts[0] or not atom.parts[1][1:]:
        return False
    top, bottom = atom.parts
    is_marked = top[0].text == bottom[0].text and is_usually(top[0], "differential", "kronecker")
    is_own = top[0].sub or top[0].key in ledger.given or ledger.told((stem(top[0]),))
    is_factor = is_usually(top[0], "kronecker") and ledger.is_spoken_of(top[:1])
    return (
        is_marked
        and not (is_own or is_factor or _marks_steps(ledger, top[0]))
        and alone == (len(top) == 1)
    )


def kronecker_of(ledger: Ledger, atom: Atom, fence: Atom | None) -> tuple[Atoms, Atoms] | None:
    """How δ_{ij} or δ(a, b) is written, and the test that it stands for."""
    if not (atom.sub or fence) or not ledger.serves_as(atom, "kronecker"):
        return None
    written = (atom, fence) if fence and not atom.sub else (atom,)
    pair = split_at(atom.sub or written[-1].inside, ",")
    if len(pair) == 1 and all(map(ledger.is_index, atom.sub)):
        pair = [(letter,) for letter in atom.sub]
    if len(pair) != 2 or key_of(written) in ledger.given or ledger.is_used(atom, "spelled_out"):
        return None
    test = (*pair[0], sign("="), *pair[1])
    other = Correction(latex_of((atom,)), "number" if atom.sub else "function")
    ledger.guess(atom, f"{shown(written)} is taken to be 1 if {shown(test)}, and else 0.", other)
    return written, test


def is_binomial(ledger: Ledger, atom: Atom) -> bool:
    """Whether a letter with n below and k above, which both count something, is n choose k."""
    counts = {key_of(atom.sub), key_of(atom.sup)}
    if not (counts <= ledger.own.mentioned and ledger.serves_as(atom, "binomial")):
        return False
    other = Correction(latex_of((atom,)), "number")
    ledger.guess(atom, f"{shown((atom,))} is taken to be a binomial coefficient.", other)
    return True


def norm_of(ledger: Ledger, bars: Atom) -> tuple[str, tuple[Atoms, ...]]:
    """Which norm the subscript of a pair of bars names, and its order if it has one."""
    mark = bars.sub
    if len(mark) in (1, 2) and is_usually(mark[0], "norm"):
        mark = mark[0].sub or mark[0].sup or mark[1:] or mark  # the 1 of L_1
    if is_usually(key_of(mark), "frobenius"):
        return "frobenius_norm", ()
    named = {"": "norm", "∞": "largest_norm", "*": "nuclear_norm"}.get(key_of(mark))
    if named:
        return named, ()
    is_order = mark[0].kind == "number" or is_usually(mark[0], "order") or ledger.is_given(mark[0])
    kind = ledger.kind(mark)
    if not is_order and (not kind or kind.kind == "function"):
        raise CannotRunError(f"It is not clear which norm {shown((bars,))} is.")
    return "norm", (mark,)


def is_set(ledger: Ledger, atoms: Atoms) -> bool:
    if any(atom.is_sign("∪∩∖") or atom.is_fence("{}") for atom in atoms):
        return True
    if len(atoms) not in (1, 2) or not atoms[0].is_name or (atoms[1:] and atoms[1].kind != "fence"):
        return False
    if ledger.text_says(rf"\|{re.escape(shown(atoms))}\| \w+ the (\w+ )?(number|size|cardin)"):
        return True
    if [atom.is_fence("{}") for atom in ledger.own.defined.get(key_of(atoms), ())] == [True]:
        return True
    limits = (atom.sup for atom in ledger.atoms if reduction_named(atom))
    if any(a.is_fence("||") and key_of(a.inside) == key_of(atoms) for up in limits for a in up):
        return True  # A sum runs to its length.
    if kind := ledger.kind(atoms[:1]):
        return kind.kind == "set"
    pairs = (pair for row in ledger.rows for pair in pairwise(row))
    is_joined = any(mentions(p, {atoms[0].key}) for p in pairs if any(a.is_sign("∪∩∖") for a in p))
    is_lone = family_key(atoms[0]) not in ledger.own.operands
    is_count = (
        is_lone and is_usually(atoms[0], "matrix") and any(a.is_sign("∑") for a in ledger.atoms)
    )
    is_count = is_count and not ledger.is_given(atoms[0])
    return is_joined or is_count or atoms[0].font in ("script", "blackboard")


def is_tuple(ledger: Ledger, brackets: Atom) -> bool:
    """Whether ⟨a, b⟩ is a pair, and no inner product: the paper has such pairs in a set."""
    first = brackets.inside[0] if brackets.inside else brackets
    is_said = ledger.description((brackets,)).head.endswith(("pair", "tuple", "example"))
    return is_said or any(first.bare.key in usage.paired for usage in ledger.usages(first))


def is_imaginary_unit(ledger: Ledger, atom: Atom) -> bool:
    """Whether an i or a j is √−1: the paper says so, or it stands where only that makes sense."""
    name, evidence = stem(atom), ledger.serves_as(atom, "imaginary")
    if (
        not evidence
        or name != Atom("letter", atom.text, spaced=name.spaced)
        or ledger.has_as_index(name)
    ):
        return False
    if re.search(_OF_OPERATORS, f"{ledger.context.beside} {ledger.context.topic}", re.IGNORECASE):
        return False
    powers = (other.sup for other in ledger.atoms if stem(other).key == "e")
    is_phase = any(mentions(power, {name.key}) and power[1:] for power in powers)
    is_phase = is_phase and not ledger.is_spoken_of((name,))
    is_said = evidence == "paper" or ledger.text_says(r"imaginary|complex\b|fourier|√\(?[-−]1")
    is_parted = any(other.is_sign("ℜℑ") or other.text in ("Re", "Im") for other in ledger.atoms)
    if not (is_said or is_phase or is_parted or not ledger.context.has_paper):
        return False
    other = Correction(latex_of((name,)), "number")
    ledger.guess(atom, f"{atom.text} is taken to be the imaginary unit, and not an input.", other)
    return True


def is_conjugated(ledger: Ledger, atom: Atom) -> bool:
    """Whether the bar or the star on a name is the conjugate of a complex number."""
    plain = replace(atom, accent="", sup=())
    is_own = ledger.is_spoken_of((atom,)) and not ledger.text_says("conjugate")
    if not atom.is_name or ledger.told((atom,)) or is_own:
        return False
    return ledger.range((plain,)) == "complex" or ledger.text_says("complex conjugat")


def constant_of(ledger: Ledger, atom: Atom, fence: Atom | None) -> float | None:
    """The value of π, or of e where it is raised or stands beside a π."""
    name, mark = stem(atom), key_of(atom.sup)
    if name.key not in _CONSTANTS or ledger.told((name,)) or {name.key, atom.key} & {*ledger.given}:
        return None
    is_applied = fence and holds_arguments(fence) and (not atom.sup or name.key == "π")
    if mark in ("⊤", "*") or is_applied:
        return None
    value, digits = _CONSTANTS[name.key]
    # No error e is raised to -x/2, and no policy π is a factor.
    is_exponential = name.key == "e" and bool(mark) and not _NO_EXPONENT.fullmatch(mark)
    is_called = ledger.description((name,)).kind in ("function", "open")
    is_other_sense = name.key == "π" and (is_called or ledger.is_used(name, "called"))
    evidence = ledger.serves_as(atom, "constant")
    if evidence == "paper":
        return value
    if not (evidence or is_exponential or (is_other_sense and not atom.sup)):
        return None
    if ledger.is_spoken_of((name,)) and not (is_exponential or is_other_sense):
        raise ledger.unclear(name, f"{atom.text} is {digits} or an input", "number")
    is_varied = any(other.text == atom.text and other.sub for other in ledger.atoms)
    has_pi = any(stem(other).key == "π" for other in ledger.atoms)
    is_raised = name.key == "e" and mark not in ("", "2", "T") and mark[0] != "("
    if not (
        is_exponential or is_raised or (has_pi and not is_varied and (name.key, mark) != ("e", "2"))
    ):
        raise ledger.unclear(name, f"{atom.text} is {digits} or an input", "number")
    other = Correction(latex_of((name,)), "number")
    ledger.guess(atom, f"{atom.text} is taken to be {digits}, and not an input.", other)
    return value
