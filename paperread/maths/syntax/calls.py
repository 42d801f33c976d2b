"""Reads a usual function and its arguments, with brackets or without."""

from dataclasses import replace
from typing import TYPE_CHECKING

from paperread.maths.functions import FUNCTIONS, function_named, rule_of
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import reduction_named, stem
from paperread.maths.syntax.binders import DOTS, binders_of
from paperread.maths.syntax.enclosures import BRACKETS, arguments, entry_of, listed, raised
from paperread.maths.syntax.tree import Binder, Call, Node, Number, Operation, Reduction
from paperread.maths.tex.atoms import Atom, Atoms, bracketed, every_atom, key_of, mentions, shown

if TYPE_CHECKING:
    from paperread.maths.syntax.parser import Parser

_OF_MANY = ("maximum", "minimum")


def is_plain_factor(atom: Atom) -> bool:
    """A letter or a root, set close to what is before it."""
    is_plain = atom.kind == "letter" or atom.text == "sqrt"
    return is_plain and not atom.spaced and not reduction_named(atom)


def takes_bare_argument(head: Atom, following: Atom) -> bool:
    """As in sin x and tr A. A word such as "mean" may be a quantity too."""
    name = function_named(head.text) or ""
    is_operand = following.kind != "sign" or following.is_sign("-∑∏")
    is_bare = name == "diag" or rule_of(name) in ("entries", "square")
    return is_operand and is_bare and name not in _OF_MANY


def usual_call(parser: "Parser", name: str, atoms: Atoms, start: int) -> tuple[Node, int]:
    head, first, note = atoms[start], atoms[start + 1], ""
    is_bracketed = first.is_fence(*BRACKETS)
    if is_bracketed:
        end, args = start + 2, _bracketed_arguments(parser, name, first)
        written: Atoms = (stem(head), first.bare)
    else:
        argument, end = _bare_argument(parser, atoms, start + 1)
        args, written = (argument,), (stem(head), *atoms[start + 1 : end])
        is_open = end < len(atoms) and atoms[end - 1].is_name and not atoms[end].spaced
        if is_open and atoms[end].is_fence("()"):  # cos ω(t − τ)
            raise CannotRunError(f"It is not clear whether {head.text} takes in the bracket too.")
        if end < len(atoms) and (atoms[end].is_sign("/") or atoms[end].kind == "letter"):
            note = f"{head.text} is taken to apply to {shown(argument.atoms)} alone."
    whole = atoms[start:end]
    is_over_index = len(head.sub) == 1 and head.sub[0].kind == "letter" and is_bracketed
    if name == "softmax" and is_over_index and mentions(first.inside, {head.sub[0].key}):
        return _softmax_over(parser, head.sub[0], first, whole), end
    is_marked = any(part.is_name or part.font for part in (*head.sup, *head.sub[1:]))
    if head.kind == "word" and head.sub and (is_marked or head.sub[0].font):
        return Call(whole, args), end  # a map of the paper's own, such as a manifold's log
    if name == "log" and head.sub:
        name, args = "log_base", (*args, parser.parse(head.sub))
    elif name == "silu" and head.sub:
        scaled = Operation((*head.sub, first.bare), (parser.parse(head.sub), args[0]), "times")
        gate = Operation((Atom("word", "sigmoid"), bracketed(scaled.atoms)), (scaled,), "sigmoid")
        name, args = "odot", (args[0], gate)
    elif head.sub and head.kind == "word" and rule_of(name) != "rows":
        return Call(whole, args), end
    elif name == "cos" and len(args) == 2:
        name = "cosine"
    elif name in _OF_MANY and len(args) == 1:
        name = name.removesuffix("imum")
    if key_of(head.sup) == "-1":
        if f"arc{name}" not in FUNCTIONS:
            return Call(whole, args), end
        name, written, head = f"arc{name}", (head, *written[1:]), stem(head)
    node: Node = Operation(written, args, name, note)
    if isinstance(args[0], Reduction) and args[0].name == name == "concat":
        node = replace(args[0], atoms=written)
    if is_bracketed:
        node = raised(parser, entry_of(node, (written[0], stem(first))), whole)
    return raised(parser, node, whole, replace(bracketed(written), sup=head.sup)), end


def _bracketed_arguments(parser: "Parser", name: str, fence: Atom) -> tuple[Node, ...]:
    is_set = len(fence.inside) == 1 and fence.inside[0].is_fence("{}")
    held = fence.inside[0] if is_set else fence.bare
    if is_set and held.sub:  # {r_i} for i from 1 to G
        return (
            Reduction((held,), (parser.parse(held.inside),), "stack", binders_of(parser, held)[0]),
        )
    is_list = name == "concat" or any(atom.is_sign(",;") for atom in held.inside)
    if is_list and any(atom.is_sign(DOTS) for atom in held.inside):
        return (listed(parser, replace(held, text="()"), name),)
    args = arguments(parser, fence)
    is_summary = (name in _OF_MANY or rule_of(name) == "summary") and len(args) == 1
    if is_summary and (index := _open_index(parser, held.inside)):
        note = f"{shown((held,))} is taken for every {shown((index,))}."
        return (Reduction((held,), args, "stack", Binder((index,)), note),)
    return args


def _open_index(parser: "Parser", atoms: Atoms) -> Atom | None:
    """The i of max(x_i), where nothing else gives i a value."""
    letters = (atom.sub[0] for atom in every_atom(atoms) if atom.is_name and len(atom.sub) == 1)
    free = (letter for letter in letters if parser.uses_freely(atoms, frozenset({letter.key})))
    return next(
        (a for a in free if a.key not in parser.settled and parser.ledger.is_index(a)), None
    )


def _softmax_over(parser: "Parser", index: Atom, fence: Atom, written: Atoms) -> Node:
    """softmax_j(e_j) is exp(e_j) over the sum of the same for every j."""
    power = (Atom("word", "exp"), fence.bare)
    every = parser.sums.get(index.key, Atom("sign", "∑", sub=(index,)))
    return Operation(written, (parser.parse(power), parser.parse((every, *power))), "divide")


def _are_one_family(first: Atom, factor: Node) -> bool:
    """As the two of log p(x|z) p(z) are, which make one probability."""
    is_same = isinstance(factor, Call) and factor.head.text == first.text
    return is_same and is_usually(first, "probability")


def _bare_argument(parser: "Parser", atoms: Atoms, start: int) -> tuple[Node, int]:
    """The 2θ of sin 2θ."""
    if atoms[start].is_sign("-") and atoms[start + 1 :]:
        with parser.deeper():
            inner, end = _bare_argument(parser, atoms, start + 1)
        return Operation(atoms[start:end], (inner,), "negate"), end
    node, end = parser.factor(atoms, start)
    is_share = isinstance(node, Operation) and node.name == "divide" and node.args[0].key == "1"
    if is_share and end < len(atoms) and reduction_named(atoms[end]):  # log 1/K ∑ w_k
        total, end = parser.factor(atoms, end)
        return Operation(atoms[start:end], (node, total), "times"), end
    while end < len(atoms) and is_plain_factor(atoms[end]):
        factor, after = parser.factor(atoms, end)
        is_closed = atoms[end - 1].kind in ("fence", "command")
        is_apart = is_closed or (isinstance(factor, Call) and not isinstance(node, Number))
        if is_apart and not _are_one_family(atoms[start], factor):
            break
        if atoms[end].sup and atoms[end - 1].is_name and parser.ledger.context.has_paper:
            raise CannotRunError(f"It is not clear whether {shown(factor.atoms)} is an argument.")
        node, end = Operation(atoms[start:after], (node, factor), "times"), after
    return node, end
