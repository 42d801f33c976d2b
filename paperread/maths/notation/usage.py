"""What one formula shows of its names, by how it uses them and what it declares."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from paperread.maths.distributions import Range
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import atoms_of, family_key, reduction_named, stem
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, split_at
from paperread.maths.tex.statements import Statement, split_statements

_INTERVALS = ("()", "[]", "(]", "[)")
_FIRST_MEMBERS = frozenset("01")
_LABELS: dict[frozenset[str], Range] = {
    frozenset({"0", "1"}): "binary",
    frozenset({"-1", "1"}): "signs",
}


class Declaration(NamedTuple):
    sizes: tuple[Atoms, ...] | None  # () for one number
    range: Range | None = None
    is_row: bool = False  # of ℝ^{1×d}


@dataclass
class FormulaUsage:
    """Each table is by `family_key`, and all but `labelled` leave the superscript off."""

    called: set[str] = field(default_factory=set)  # before a bracket that can only hold arguments
    spelled_out: set[str] = field(default_factory=set)  # the f of f(x) = …, by exact key
    operands: set[str] = field(default_factory=set)  # in arithmetic, with no bracket after it
    mentioned: set[str] = field(default_factory=set)  # outside the scripts of other names
    labelled: set[str] = field(default_factory=set)  # stands for itself with its superscript
    arrays: set[str] = field(default_factory=set)  # under ⊤ or in a norm
    paired: set[str] = field(default_factory=set)  # the x of ⟨x, y⟩ ∈ D, without scripts
    tensors: set[str] = field(default_factory=set)  # with a tensor's indices, without them
    bound: set[str] = field(default_factory=set)  # the letters that its sums run over
    declared: dict[str, Declaration] = field(default_factory=dict)  # by exact key too
    counts: dict[str, Atoms] = field(default_factory=dict)  # the n of x_1, …, x_n
    defined: dict[str, Atoms] = field(default_factory=dict)  # the right side, by exact key
    equated: list[tuple[Atom, Atoms]] = field(default_factory=list)  # a name and each later side
    adding_to_one: set[str] = field(default_factory=set)  # the w of ∑ wᵢ = 1
    numbers_calls: bool = False  # as V¹(s) does


@lru_cache(maxsize=4096)
def usage_in(latex: str) -> FormulaUsage:
    return usage_of(split_statements(atoms_of(latex)))


def usage_of(statements: Iterable[Statement]) -> FormulaUsage:
    usage = FormulaUsage()
    for statement in statements:
        _declare(usage, statement)
        total = statement.sides[0]
        if len(total) == 2 and total[0].is_sign("∑") and key_of(statement.sides[-1]) == "1":
            usage.adding_to_one.add(family_key(total[1]))
        usage.tensors |= _tensors_in(statement.atoms)
        usage.paired |= _paired_in(statement.atoms)
        for position, side in enumerate(statement.sides):
            is_subject = position == 0 and len(statement.sides) > 1
            is_mention = len(statement.sides) == 1 and all(
                len(item) < 2 for item in split_at(side, ",")
            )
            _take_in(usage, side, is_arithmetic=False)
            if is_mention or (is_subject and not side[1:] and not statement.lead):
                usage.labelled |= {key for atom in side if atom.sup for key in _keys(atom)}
            if is_subject and statement.is_equality and side and side[0].is_name:
                if not side[1:]:
                    usage.defined[side[0].key] = statement.sides[1]
                    usage.equated += [(side[0], later) for later in statement.sides[1:]]
                elif side[1].is_fence("()") and not side[2:] and not side[1].sup:
                    usage.called.add(family_key(stem(side[0])))
                    if _are_parameters(side[1].inside):
                        usage.spelled_out.add(side[0].key)
    return usage


def _paired_in(row: Atoms) -> set[str]:
    rows = (row, *(inner for atom in every_atom(row) for inner in (*atom.parts, atom.sub)))
    return {
        brackets.inside[0].bare.key
        for each in rows
        for brackets, relation in pairwise(each)
        if brackets.is_fence("⟨⟩") and brackets.inside and relation.is_sign("∈∼")
    }


def _tensors_in(row: Atoms) -> set[str]:
    """The names with two Greek indices, or with an index that is lowered here and raised there."""
    names = [atom for atom in every_atom(row) if atom.is_name]
    lowered = {letter.key for name in names for letter in tensor_indices(name.sub)}
    raised = {letter.key for name in names for letter in tensor_indices(name.sup)}
    is_contracted = len(lowered & raised) > 1
    return {
        name.bare.key
        for name in names
        for letters in map(tensor_indices, (name.sub, name.sup))
        if letters and (is_contracted or all(is_usually(letter, "tensor") for letter in letters))
    }


def tensor_indices(script: Atoms) -> Atoms:
    """A script of several letters with nothing between them, such as μν or ab. Else nothing."""
    letters = tuple(atom for atom in script if not atom.is_sign("…⋯"))
    if any(is_a_time_step(*pair) for pair in pairwise(letters)):
        return ()
    return letters if letters[1:] and all(atom.kind == "letter" for atom in letters) else ()


def is_a_time_step(first: Atom, second: Atom) -> bool:
    """δt or Δt."""
    return is_usually(first.key, "kronecker", "change") and is_usually(second.key, "time")


def _are_parameters(row: Atoms) -> bool:
    """f(x) = … defines a function, where exp(0) = 1 only gives one of its values."""
    is_product = any(one.is_name and other.is_name for one, other in pairwise(row))  # tanh(ax) = x
    is_named = bool(row) and row[0].is_name and all(atom.kind != "number" for atom in row)
    return is_named and not is_product


def holds_arguments(fence: Atom) -> bool:
    """Whether a bracket holds a list, a condition or a lone name, as no factor does."""
    if any(atom.is_sign("∣|‖=∈>≤≥<") for atom in fence.inside):
        return True
    is_lone = len(fence.inside) == 1 and fence.inside[0].kind in ("letter", "word", "number")
    is_lone |= len(fence.inside) == 2 and fence.inside[0].is_name and _is_argument(fence.inside[1])
    is_list = any(atom.is_sign(",;") for atom in fence.inside)
    is_placeholder = key_of(fence.inside) == "·"
    # A bare letter needs no bracket to be raised.
    is_bare = is_lone and fence.inside[0].is_name and fence.inside == (fence.inside[0].bare,)
    is_raised = bool(fence.sup) and not is_bare
    return (is_list and fence.text == "()") or ((is_lone or is_placeholder) and not is_raised)


def _is_argument(atom: Atom) -> bool:
    """The (t) of π(W(t))."""
    return atom.is_fence("()") and not atom.sup and holds_arguments(atom)


def _take_in(usage: FormulaUsage, row: Atoms, is_arithmetic: bool) -> None:
    _count(usage, row)
    for item in split_at(row, ",;∣‖"):
        for position, atom in enumerate(item):
            following = item[position + 1] if item[position + 1 :] else None
            if reduction_named(atom):
                under = split_at(atom.sub, "=∈∼≠")[0]
                usage.bound |= {part.key for part in every_atom(under) if part.kind == "letter"}
                _take_in(usage, atom.sup, is_arithmetic=True)
            elif atom.is_name:
                is_operand = is_arithmetic or len(item) > 1 or key_of(atom.sup).isdigit()
                is_operated_on = any(other.is_sign("∇∂∘∗") for other in item)
                _take_in_name(usage, atom, following, is_operand and not is_operated_on)
            if atom.is_fence("‖‖") and len(atom.inside) == 1:
                usage.arrays.add(family_key(atom.inside[0]))
            if atom.is_fence("") and key_of(atom.sup) == "⊤":  # {β^k}^⊤
                usage.labelled |= {name.key for name in atom.inside if name.sup}
            for part in atom.parts:
                _take_in(usage, part, is_arithmetic=atom.kind == "command")
            if atom.sup[1:] and not reduction_named(atom):
                _take_in(usage, atom.sup, is_arithmetic=False)


def _take_in_name(
    usage: FormulaUsage, atom: Atom, following: Atom | None, is_operand: bool
) -> None:
    key, mark = family_key(stem(atom)), key_of(atom.sup)
    if not atom.sup:
        usage.mentioned.add(key)
    if mark in _FIRST_MEMBERS:
        usage.labelled |= set(_keys(atom))
    if mark == "⊤":
        usage.arrays.add(key)
    if following and following.is_fence("()", "[]"):
        is_transposed = mark == "⊤" or (following.text == "[]" and is_usually(mark, "transpose"))
        if holds_arguments(following) and not is_transposed:
            usage.called.add(key)
            usage.numbers_calls |= mark == "1"
    elif is_operand:
        usage.operands.add(key)


def _keys(atom: Atom) -> tuple[str, ...]:
    """What is said of x_0 or x_i holds for x_t too."""
    return atom.key, family_key(atom), family_key(atom, _FIRST_MEMBERS)


def _count(usage: FormulaUsage, row: Atoms) -> None:
    """Take in x_1, …, x_n."""
    items = [item for item in split_at(row, ",") if item]
    if len(items) > 2 and items[-2][0].is_sign("…⋯") and len(items[0]) == len(items[-1]) == 1:
        first, last = items[0][0], items[-1][0]
        if first.bare == last.bare and key_of(first.sub) == "1" and len(last.sub) == 1:
            usage.counts[first.bare.key] = last.sub


def _declare(usage: FormulaUsage, statement: Statement) -> None:
    """Take in "W, U ∈ ℝ^{n×d}", "y ∈ {0, 1}" or "τ > 0"."""
    sides, relations = statement.sides, "".join(statement.relations)
    names, declaration = sides[0], None
    if relations.endswith("∈") and len(sides[-1]) == 1:
        declaration = _members_of(sides[-1][0])
    elif relations in (">", "≥") and key_of(sides[1]) == "0":
        declaration = Declaration(None, "positive")
    elif relations in ("<<", "≤≤", "<≤", "≤<") and key_of((*sides[0], *sides[2])) == "01":
        names, declaration = sides[1], Declaration((), "unit")
    for name in split_at(names, ",") if declaration else ():
        if len(name) == 1 and name[0].is_name and declaration:
            usage.declared |= dict.fromkeys(_keys(name[0]), declaration)
            usage.labelled |= set(_keys(name[0])) if name[0].sup else set()
        elif len(name) == 2 and name[1].is_fence("()") and declaration:
            usage.declared[key_of(name)] = declaration


def _members_of(space: Atom) -> Declaration | None:
    sizes = tuple(
        s for s in split_at(space.sup, "×") if s and key_of(s) not in ("1", "+", "∗", "*")
    )
    if is_usually(space, "complex"):
        return Declaration(sizes, "complex")
    if is_usually(space, "reals") and not any(atom.is_name for atom in space.sub):
        is_positive = space.sub or key_of(space.sup) == "+"
        is_row = len(sizes) == 1 and key_of(space.sup).startswith("1×")
        return Declaration(sizes, "positive" if is_positive else None, is_row)
    if is_usually(space, "integers"):
        return Declaration(sizes, "whole")
    if space.is_fence("{}") and key_of(space.inside) == "±1":
        return Declaration(sizes, "signs")
    ends = split_at(space.inside, ",") if space.is_fence("{}", *_INTERVALS) else []
    if len(ends) < 2 or not any(atom.kind == "number" for atom in ends[0]):
        return None
    if space.text == "{}":
        return Declaration(sizes, _LABELS.get(frozenset(key_of(end).lstrip("+") for end in ends)))
    is_unit = key_of(ends[0]) == "0" and key_of(ends[-1]).startswith(("1", "0."))
    return Declaration(sizes, "unit" if is_unit else None)
