"""Reads what has a clear beginning and end: brackets, fractions, roots, matrices and cases."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from paperread.maths.functions import function_named
from paperread.maths.limits import CannotRunError
from paperread.maths.notation import signs
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import stem
from paperread.maths.notation.superscripts import superscript_of
from paperread.maths.syntax.binders import DOTS
from paperread.maths.syntax.tree import (
    MatrixLiteral,
    Node,
    Number,
    Operation,
    Piecewise,
    Unreadable,
    WholeTerm,
)
from paperread.maths.tex.atoms import Atom, Atoms, bracketed, key_of, rows_of, shown, sign, split_at
from paperread.maths.tex.statements import RELATIONS

if TYPE_CHECKING:
    from paperread.maths.syntax.parser import Parser

BRACKETS = ("()", "[]", "{}")
_ROUNDING = {"⌊⌋": "floor", "⌈⌉": "ceil", "⌊⌉": "round"}
_OTHERWISE = re.compile(r"(?i)otherwise|others|else|o\.?w\.?")
_BY_CHANCE = re.compile(r"prob|w\.p")
_IF = re.compile(r"(?i)(else ?)?if|for|when(ever)?|where")


def arguments(parser: "Parser", fence: Atom) -> tuple[Node, ...]:
    return tuple(parser.parse(piece) for piece in split_at(fence.inside, ",;∣‖"))


def raised(parser: "Parser", node: Node, atoms: Atoms, holder: Atom | None = None) -> Node:
    """Apply the superscript of `holder`, which by default is the last of `atoms`."""
    holder = holder or atoms[-1]
    if not holder.sup:
        return node
    role = superscript_of(parser.ledger, holder)
    if role == "label":
        return WholeTerm(atoms)
    if role == "inverse_transpose":
        minus_one = Number((sign("-"), Atom("number", "1")), (), -1)
        return Operation(atoms, (Operation(atoms, (node, minus_one), "power"),), "transpose")
    if role != "power":
        return Operation(atoms, (node,), role)
    exponent = holder.sup
    if re.fullmatch(r"1/\d+[a-z]", key_of(exponent)):  # r^{1/2m} is a root.
        exponent = (*exponent[:2], bracketed(exponent[2:]))
    return Operation(atoms, (node, parser.parse(exponent)), role)


def entry_of(node: Node, atoms: Atoms) -> Node:
    """Apply the subscript of a closing bracket."""
    sub = atoms[-1].sub
    if not sub:
        return node
    if key_of(sub) == "+":
        return Operation(atoms, (node,), "positive_part")
    if any(atom.kind == "word" for atom in sub):  # a part that has a name, as in [Z]_cls
        return WholeTerm(atoms)
    return Operation(atoms, (node,), "entry")


def indicator(parser: "Parser", atom: Atom, fence: Atom | None) -> Node | None:
    """𝟙[a = b], 1_{a = b}, or δ_{ab}."""
    if kronecker := signs.kronecker_of(parser.ledger, atom, fence):
        return _test(parser, *kronecker)
    is_one = atom.text == "1" and (atom.font or atom.sub or fence)
    if not is_one and not is_usually(atom, "indicator"):
        return None
    written, test = ((atom, fence), fence.inside) if fence else ((atom,), atom.sub)
    if any(part.is_sign(RELATIONS) for part in _without_brackets(atom.sub)):
        written, test = (atom,), _without_brackets(atom.sub)
    if any(part.is_sign(RELATIONS) for part in test):
        return _test(parser, written, test)
    return WholeTerm(written, what="indicator") if atom.font == "blackboard" and test else None


def _test(parser: "Parser", written: Atoms, test: Atoms) -> Node:
    if [atom.text for atom in test if atom.is_sign(RELATIONS)] == ["∉"] and written[-1].parts:
        inside = tuple(sign("∈") if atom.is_sign("∉") else atom for atom in test)
        opposite = _test(parser, (*written[:-1], replace(written[-1], parts=(inside,))), inside)
        return Operation(written, (Number((Atom("number", "1"),), (), 1), opposite), "subtract")
    condition = parser.parse(test)
    if any(isinstance(node, Unreadable) for node in condition.walk()):
        return WholeTerm(written, (condition,), "indicator")
    return Operation(written, (condition,), "indicator")


def enclosure(parser: "Parser", atom: Atom) -> Node:
    if atom.primes:
        raise CannotRunError(f"The prime of {shown((atom,))} may be a derivative or a transpose.")
    if atom.accent == "underline":  # emphasis
        return enclosure(parser, replace(atom, accent=""))
    if atom.accent:
        return WholeTerm((atom,))
    node: Node
    if atom.is_fence("‖‖") or (atom.is_fence("||") and atom.sub):
        name, order = signs.norm_of(parser.ledger, atom)
        node = Operation((stem(atom),), tuple(map(parser.parse, (atom.inside, *order))), name)
        return raised(parser, node, (atom,))
    if atom.kind == "command":
        node = _command(parser, atom.bare)
    elif atom.kind == "table":
        node = _cases(parser, atom) if atom.text == "cases" else _matrix(parser, atom.bare)
    else:
        node = _fence(parser, atom.bare)
    return raised(parser, entry_of(node, (stem(atom),)), (atom,))


def _command(parser: "Parser", atom: Atom) -> Node:
    if signs.is_derivative(parser.ledger, atom, alone=False):
        return WholeTerm(
            (atom,), tuple(parser.parse(part[1:]) for part in atom.parts), "derivative"
        )
    args = tuple(map(parser.parse, atom.parts))
    if atom.text == "sqrt":
        return Operation((atom,), args, "sqrt" if len(args) == 1 else "root")
    return Operation((atom,), args, "choose" if atom.text == "binom" else "divide")


def _fence(parser: "Parser", atom: Atom) -> Node:
    inside = atom.inside
    if atom.text == "[]" and len(inside) == 1 and inside[0].is_name:  # a concentration [S]
        return WholeTerm((atom,))
    if atom.text == "||":
        if signs.is_set(parser.ledger, inside):
            return WholeTerm((atom,), what="count")
        return Operation((atom,), (parser.parse(inside),), "bars")
    if atom.text in _ROUNDING:
        return Operation((atom,), (parser.parse(inside),), _ROUNDING[atom.text])
    if atom.text == "⟨⟩":
        halves = split_at(inside, ",")
        if len(halves) != 2:
            if parser.ledger.text_says("averag|mean|expect"):
                raise CannotRunError(f"It does not say what {shown((atom,))} averages over.")
            return WholeTerm((atom,))
        if signs.is_tuple(parser.ledger, atom):
            return WholeTerm((atom,), tuple(map(parser.parse, halves)), "pair")
        return Operation((atom,), tuple(map(parser.parse, halves)), "inner")
    has_relation = any(part.is_sign(RELATIONS) for part in inside)
    if has_relation and atom.text in ("[]", "⟦⟧") and not any(a.is_sign(":") for a in inside):
        return _test(parser, (atom,), inside)
    is_list = any(part.is_sign(",;‖") for part in inside)
    if atom.text == "{}" and (is_list or has_relation or not _is_calculation(inside)):
        raise CannotRunError("It describes a set, and not a number.")
    is_row = atom.text == "[]" and inside[1:] and all(a.kind != "sign" for a in inside)
    if is_row and any(side == (atom,) for s in parser.ledger.statements for side in s.sides):
        raise CannotRunError(f"It is not clear whether {shown((atom,))} multiplies or joins.")
    if is_list:
        return listed(parser, atom, "concat")
    return Operation((atom,), (parser.parse(inside),), "group")


def listed(parser: "Parser", fence: Atom, function: str) -> Node:
    """[a; b], (1, 2, 3) or x_1, …, x_n, for a function that takes them all."""
    if fence.text not in ("()", "[]"):
        raise CannotRunError(f"{shown((fence,))} is an interval, and not a number.")
    if any(atom.is_sign(DOTS) for atom in fence.inside):
        name = "concat" if function == "concat" else "stack"
        return parser.series(split_at(fence.inside, ",;‖" + DOTS), (fence,), name)
    return Operation((fence,), tuple(map(parser.parse, split_at(fence.inside, ",;‖"))), "concat")


def _matrix(parser: "Parser", table: Atom) -> Node:
    if any(atom.is_sign(DOTS + "⋮⋱") for cell in table.parts for atom in cell):
        raise CannotRunError("Its matrix is written with dots, which leave entries out.")
    cells = [key_of(cell) for cell in table.parts]
    if (len(cells), table.columns) == (2, 1) and cells[1] in parser.ledger.own.bound:
        return Operation((table,), tuple(map(parser.parse, table.parts)), "choose")
    return MatrixLiteral((table,), tuple(map(parser.parse, table.parts)), table.columns)


def _cases(parser: "Parser", table: Atom) -> Node:
    args: list[Node] = []
    rows = rows_of(table)
    for number, row in enumerate(rows, 1):
        value, condition = _case(row)
        if [atom.kind for atom in value] == ["word"] and not parser.ledger.is_given(value[0]):
            raise CannotRunError(f"“{shown(value)}” may be a word, and no number.")
        args.append(parser.parse(value))
        words = " ".join(atom.text for atom in condition if atom.kind in ("prose", "word"))
        if number == len(rows) and (not condition or _OTHERWISE.fullmatch(words.strip(". "))):
            break
        if _BY_CHANCE.search(words):
            raise CannotRunError("Its case is drawn at random, so it has no single value.")
        leads = [n for n, a in enumerate(condition) if a.kind == "prose" and _IF.fullmatch(a.text)]
        if leads[:1] == [0]:
            condition = condition[1:]
        elif leads and condition[leads[0]].text != "where":  # y ∈ S for t < T
            condition = condition[leads[0] + 1 :]
        test = parser.parse(tuple(sign("∧") if a.is_sign(",") else a for a in condition))
        is_test = any(atom.is_sign(RELATIONS) for atom in condition)
        if not condition or condition[0].is_sign(RELATIONS):
            raise CannotRunError("Its brace gathers several equations, and no cases.")
        if condition and (not is_test or any(isinstance(n, Unreadable) for n in test.walk())):
            test = WholeTerm(condition, what="indicator")
        args.append(test)
    if sum(isinstance(test, WholeTerm) for test in args[1::2]) > 1 and not parser.ledger.given:
        raise CannotRunError("Its cases turn on conditions that cannot be worked out.")
    return Piecewise((table,), tuple(args))


def _case(row: tuple[Atoms, ...]) -> tuple[Atoms, Atoms]:
    """A row's value and its condition, whichever cells they stand in."""
    atoms = [atom for cell in row if cell for atom in (*cell, sign("\t"))]
    parting = (n for n, atom in enumerate(atoms) if atom.is_sign(",;\t") or atom.kind == "prose")
    cut = next(parting, len(atoms))
    condition = [atom for atom in atoms[cut:] if not atom.is_sign("\t")]
    while condition and condition[0].is_sign(",;:"):
        del condition[0]
    while condition and condition[-1].is_sign(",;."):
        del condition[-1]
    return tuple(atoms[:cut]), tuple(condition)


def _without_brackets(atoms: Atoms) -> Atoms:
    return atoms[0].inside if len(atoms) == 1 and atoms[0].is_fence("()", "[]", "{}") else atoms


def _is_calculation(atoms: Atoms) -> bool:
    return any(
        atom.is_sign("+-∑/") or atom.kind == "command" or function_named(atom.text)
        for atom in atoms
    )
