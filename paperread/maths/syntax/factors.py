"""Reads one factor of a product: a name, a call, a sum over an index, a derivative."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from paperread.maths.limits import OPTIMISATION, CannotRunError
from paperread.maths.notation import refusals, roles, signs
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import reduction_named, stem
from paperread.maths.notation.superscripts import (
    is_primed_transpose,
    is_squared_call,
    superscript_of,
)
from paperread.maths.notation.usage import holds_arguments
from paperread.maths.syntax import calls, enclosures
from paperread.maths.syntax.binders import binders_of, listed_members
from paperread.maths.syntax.densities import density
from paperread.maths.syntax.enclosures import BRACKETS, raised
from paperread.maths.syntax.integrals import integral
from paperread.maths.syntax.tree import (
    Binder,
    Call,
    Node,
    Number,
    Operation,
    Reduction,
    Variable,
    WholeTerm,
    is_operation,
)
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    bracketed,
    key_of,
    mentions,
    shown,
    sign,
    split_at,
    substitute,
)

if TYPE_CHECKING:
    from paperread.maths.syntax.parser import Parser

IMAGINARY_UNIT = cast(float, 1j)  # the one constant that is not real
PRODUCT_SIGNS = "·∙×⊙∘⊗⊕∗⋆/÷⊘"
_OF_TWO = {"sum": "add", "prod": "times", "max": "maximum", "min": "minimum"}
_NO_VALUE = {
    "∬∮": "It holds an integral over a surface or a loop, which is not run.",
    "±∓": "It has ±, and so two values.",
    "∪∩⋃⋂∖∅": "It is about sets, and not about numbers.",
    "∀∃¬": "It is a statement of logic, and not a calculation.",
    "∞": "It holds ∞, which is not a number to calculate with.",
    "()[]{}⟨⟩|‖∣": "Its brackets or bars do not pair up.",
    ",;": "It is a list of several things.",
}


def primary(parser: "Parser", atoms: Atoms, start: int) -> tuple[Node, int]:
    """A factor without any ! or % after it, and where it ends."""
    ledger, atom = parser.ledger, atoms[start]
    if atom.is_sign("ℜℑ"):
        atom = replace(atom, kind="word", text="Re" if atom.is_sign("ℜ") else "Im")
        atoms = (*atoms[:start], atom, *atoms[start + 1 :])
    following = atoms[start + 1] if start + 1 < len(atoms) else None
    fence = following if following and following.is_fence(*BRACKETS) else None
    if fence and fence.text == "[]" and not fence.inside[1:] and ledger.is_spoken_of((fence.bare,)):
        fence = None  # the [S] of k[S] is a name
    if name := reduction_named(atom) or (fence and signs.statistic_named(ledger, atom, fence)):
        return _reduction(parser, name, atoms, start)
    if signs.is_sought(atom):
        raise CannotRunError(OPTIMISATION)
    if atom.is_sign("∫"):
        return integral(parser, atoms, start)
    if fence and (found := density(parser, (atom, fence))):
        return found, start + 2
    if atom.is_sign("∇∂") or signs.is_derivative(ledger, atom, alone=True):
        return _derivative(parser, atoms, start)
    if is_primed_transpose(ledger, atom):
        plain = parser.parse((replace(atom, primes=0),))
        return Operation((atom,), (plain,), "transpose"), start + 1
    if indicator := enclosures.indicator(parser, atom, fence):
        return indicator, start + len(indicator.atoms)
    if atom.sub and atom.sup and signs.is_binomial(ledger, atom):
        return Operation(
            (atom,), (parser.parse(atom.sub), parser.parse(atom.sup)), "choose"
        ), start + 1
    function = roles.usual_function(ledger, atom, following)
    if function and following and (fence or calls.takes_bare_argument(atom, following)):
        return calls.usual_call(parser, function, atoms, start)
    if atom.accent == "bar" and signs.is_conjugated(ledger, atom):
        return Operation(
            (atom,), (parser.parse((replace(atom, accent=""),)),), "conjugate"
        ), start + 1
    if atom.is_name:
        return _named(parser, atoms, start, fence)
    if atom.kind == "number" and atom.sub:
        return Variable((atom,)), start + 1
    if atom.kind == "number":
        number = (
            Variable((stem(atom),)) if atom.font else Number((atom.bare,), (), float(atom.text))
        )
        return raised(parser, number, (atom,)), start + 1
    if atom.accent and fence and holds_arguments(fence):  # a name with two accents, at a time t
        return WholeTerm((atom, fence)), start + 2
    if atom.kind in ("fence", "command", "table"):
        return enclosures.enclosure(parser, atom), start + 1
    if atom.is_sign("|") and atom.sub:
        raise CannotRunError("It evaluates something at a point, which is not run.")
    reasons = (reason for marks, reason in _NO_VALUE.items() if atom.is_sign(marks))
    raise CannotRunError(next(reasons, f"It uses “{atom.text}”, which has no rule here."))


def _named(parser: "Parser", atoms: Atoms, start: int, fence: Atom | None) -> tuple[Node, int]:
    ledger, end = parser.ledger, start + signs.length_of_name(parser.ledger, atoms[start:])
    atom = atoms[end - 1]
    is_alone = end == start + 1 and atom.key not in parser.settled
    if is_alone and signs.is_imaginary_unit(ledger, atom):
        return raised(parser, Number((stem(atom),), (), IMAGINARY_UNIT), (atom,)), end
    if is_alone and (value := signs.constant_of(ledger, atom, fence)):
        constant = Number((stem(atom),), (), value)
        power = Operation((atom,), (constant, parser.parse(atom.sup)), "power")
        return (power if atom.sup else constant), end
    if fence and end == start + 1 and (call := _call(parser, atoms, start)):
        return call
    if fence and end > start + 1 and holds_arguments(fence):  # ΔJ(x, y)
        return raised(
            parser, WholeTerm((*atoms[start:end], stem(fence))), atoms[start : end + 1]
        ), end + 1
    refusals.refuse_what_is_no_number(ledger, atoms[end - 1 :], parser.settled)
    if not atom.sup or superscript_of(ledger, atom) == "label":
        return Variable(atoms[start:end]), end
    return raised(parser, Variable((*atoms[start : end - 1], stem(atom))), atoms[start:end]), end


def _call(parser: "Parser", atoms: Atoms, start: int) -> tuple[Node, int] | None:
    """A function that is not one of the usual ones, unless the name is a factor."""
    head, fence, end = atoms[start], atoms[start + 1], start + 1
    is_transposed = bool(head.sup) and is_usually(key_of(head.sup), "transpose", "conjugate")
    is_listed = fence.text == "()" and any(atom.is_sign(",") for atom in fence.inside)
    is_called = holds_arguments(fence) and parser.ledger.is_used(stem(head), "called")
    if is_transposed and not (is_listed or is_called or is_usually(key_of(fence.inside), "moment")):
        if superscript_of(parser.ledger, head) != "label":
            return None
        is_transposed = False
    refusals.refuse_what_is_no_function(parser.ledger, head, fence)
    if not roles.is_call(parser.ledger, head, fence):
        return None
    while end + 1 < len(atoms) and _is_entry(*atoms[end : end + 2]):
        end += 1
    last, whole = atoms[end], atoms[start : end + 1]
    moves = not last.sup and (is_transposed or is_squared_call(parser.ledger, head))
    moves |= not last.sup and key_of(head.sup) == "-1" and is_usually(head, "kernel")
    if moves:
        head, last = stem(head), replace(last, sup=head.sup)
    is_label = not last.sup or superscript_of(parser.ledger, last) == "label"
    if not (is_label or moves):
        refusals.refuse_raised_call(parser.ledger, whole)
    written = (head, *atoms[start + 1 : end], last if is_label else stem(last))
    call = Call(written, enclosures.arguments(parser, fence))
    return (call if is_label else raised(parser, call, whole, last)), end + 1


def _is_entry(before: Atom, atom: Atom) -> bool:
    """The [v] of f(x)[v], the [j + 1] of z[i][j + 1], and the (s) of S[π](s)."""
    if before.is_fence("[]") and not before.sup and atom.is_fence("()"):
        return holds_arguments(atom)
    if before.sup or not atom.is_fence("[]"):
        return False
    return before.is_fence("[]") or (len(atom.inside) == 1 and atom.inside[0].is_name)


def _derivative(parser: "Parser", atoms: Atoms, start: int) -> tuple[Node, int]:
    if start + 1 < len(atoms) and atoms[start + 1].is_sign("·×"):
        raise CannotRunError("It takes the divergence or curl of a field, not of numbers.")
    what = "gradient" if atoms[start].text == "∇" else "derivative"
    if start + 1 == len(atoms) or atoms[start + 1].is_sign(PRODUCT_SIGNS):
        if not parser.ledger.is_given(atoms[start]) and not atoms[start].sub:
            raise CannotRunError(f"{atoms[start].text} is an operator, with nothing to act on.")
        return WholeTerm(atoms[start : start + 1], what=what), start + 1
    operand, end = parser.factor(atoms, start + 1)
    is_share = is_operation(operand, "divide") and isinstance(operand.args[0], Number)
    if (is_share or isinstance(operand, Variable)) and atoms[end:] and atoms[end].kind == "letter":
        raise CannotRunError(f"It is not clear how far {shown(atoms[start : start + 1])} reaches.")
    if atoms[end:] and atoms[end].is_sign("|") and atoms[end].sub and not atoms[end].sup:
        return WholeTerm(atoms[start : end + 1]), end + 1  # at a point
    last = operand.args[0] if is_operation(operand, "log", "ln") else operand
    if is_operation(last, "transpose") or key_of(atoms[end - 1].sup) == "-1":
        plain = (*atoms[start : end - 1], stem(atoms[end - 1]))
        return raised(
            parser, WholeTerm(plain, (parser.parse(plain[1:]),), what), atoms[start:end]
        ), end
    return WholeTerm(atoms[start:end], (operand,), what), end


def _reduction(parser: "Parser", name: str, atoms: Atoms, start: int) -> tuple[Node, int]:
    operator, is_sample = atoms[start], name in ("mean", "var")
    first = start + 1
    drawn = atoms[first].inside if atoms[first + 1 :] and atoms[first].is_fence("[]") else ()
    if is_sample and not operator.sub and any(atom.is_sign("∼") for atom in drawn):
        operator, first = replace(operator, sub=drawn), first + 1  # E[x ∼ p] f(x)
    if not is_sample and (listed := listed_members(operator)):
        end = _reach(parser, atoms, first, frozenset({listed[0].key}), is_sample)
        return _over_members(parser, name, atoms[start:end], *listed), end
    binders = binders_of(parser, operator, is_sample)
    keys = frozenset(key for binder in binders for key in binder.keys)
    end = _reach(parser, atoms, first, keys, is_sample)
    body, closer = atoms[first:end], None
    if is_sample and len(body) == 1 and body[0].is_fence(*BRACKETS):
        inside, *conditions = split_at(body[0].inside, "∣")
        if conditions and not any(atom.is_sign("+-∑") for atom in inside):
            return WholeTerm(atoms[start:end]), end
        if _is_a_statistic(parser, operator, inside):
            return raised(parser, WholeTerm((operator, stem(body[0]))), atoms[start:end]), end
        body, closer = inside, body[0]
    elif len(body) == 1 and body[0].is_fence("{}"):
        body = (replace(body[0], text="()"),)
    if name == "mean" and (chance := signs.chance_of(parser.ledger, operator.sub)):
        name, body, binders = "sum", (chance, sign("·"), bracketed(body)), [Binder(chance.sub)]
    settled, parser.settled = parser.settled, parser.settled | keys
    if name == "sum" and len(keys) == 1:
        parser.sums |= dict.fromkeys(keys, operator)
    node = parser.parse(body)
    parser.settled = settled
    note, last = "", node.args[-1] if is_operation(node, "times") else None
    if name == "prod" and keys and last and not mentions(last.atoms, keys):
        raise CannotRunError(f"It is not clear whether the product takes in {shown(last.atoms)}.")
    if not is_sample and any(atom.is_sign("+-") for atom in body[1:]):
        note = f"{shown((operator,))} is taken to cover each later term that uses its index."
    if name == "mean" and isinstance(node, Reduction) and node.name == name and node.binder.among:
        # One expectation straight after another draws from both at once.
        outer, inner = binders[0], node.binder
        among = (*outer.among, sign(","), *inner.among) if outer.among else ()
        binders, node = [Binder((*outer.names, *inner.names), among=among)], node.args[0]
    for binder in reversed(binders):
        node = Reduction(atoms[start:end], (node,), name, binder, note)
        name = name if name[:3] != "arg" else "several_arg"
    return (raised(parser, node, atoms[start:end], closer) if closer else node), end


def _is_a_statistic(parser: "Parser", operator: Atom, inside: Atoms) -> bool:
    """Whether it is the 𝔼[x] of x − 𝔼[x] or the 𝔼[N(t)] of Δ 𝔼[N(t)], which no batch gives."""
    if operator.sub or parser.ledger.given or not inside or not inside[0].is_name:
        return False
    if inside[1:]:
        return len(inside) == 2 and inside[1].is_fence("()") and holds_arguments(inside[1])
    pairs = (pair for row in parser.ledger.rows for pair in zip(row, row[2:], strict=False))
    return any(name.key == inside[0].key and is_usually(mean, "mean") for name, mean in pairs)


def _over_members(
    parser: "Parser", name: str, atoms: Atoms, letter: Atom, members: list[Atoms]
) -> Node:
    """A sum or an extreme over a set that is written out, with a term for each member."""
    if not parser.uses_freely(atoms[1:], frozenset({letter.key})):
        raise CannotRunError(f"It does not show what changes with {shown((letter,))}.")
    values = [member if len(member) == 1 else (bracketed(member),) for member in members]
    terms = tuple(parser.parse(substitute(atoms[1:], {letter.key: value})) for value in values)
    if name in ("argmax", "argmin"):
        if any(atom.is_name for member in members for atom in member):
            raise CannotRunError(f"{shown(atoms)} picks a name, and not a number.")
        lists = (
            Operation((), part, "concat") for part in (tuple(map(parser.parse, members)), terms)
        )
        return Operation(atoms, tuple(lists), f"pick_{name.removeprefix('arg')}")
    node = terms[0]
    for term in terms[1:]:
        node = Operation((), (node, term), _OF_TWO[name])
    return replace(node, atoms=atoms)


def _reach(
    parser: "Parser", atoms: Atoms, start: int, keys: frozenset[str], is_sample: bool
) -> int:
    """Where the body of a sum ends: before a later part that does not use its index."""
    if is_sample and start < len(atoms) and atoms[start].is_fence(*BRACKETS):
        return start + 1
    for end in range(start + 1, len(atoms)):
        is_break = atoms[end].is_sign(PRODUCT_SIGNS) or bool(reduction_named(atoms[end]))
        if atoms[start - 1].is_sign("∏") and atoms[end - 1].kind in ("fence", "command"):
            # The v_k of ∏ (1 - v_j) v_k is a factor once, and not for each j.
            is_break = is_break or mentions(atoms[end].sub, parser.settled)
        has_body = not keys or mentions(atoms[start:end], keys)
        is_next_sum = any(map(reduction_named, atoms[end : end + 2]))
        may_end = (
            is_break and (keys or is_next_sum) and has_body and not reduction_named(atoms[end - 1])
        )
        if may_end and not parser.uses_freely(
            atoms[end:], keys | parser.bound_in(atoms[start:end])
        ):
            return end
    return len(atoms)
