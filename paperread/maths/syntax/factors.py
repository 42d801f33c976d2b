"""Reads one factor of a product: a name, a call, a sum over an index, a derivative."""

from abc import abstractmethod
from dataclasses import replace

from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.binders import binders_of
from paperread.maths.syntax.calls import BRACKETS, INVERSES, CallReader
from paperread.maths.syntax.lexicon import is_transpose
from paperread.maths.syntax.tree import (
    Call,
    Node,
    Number,
    Opaque,
    Operation,
    Reduction,
    Variable,
    is_operation,
)
from paperread.maths.syntax.vocabulary import reduction_named
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    key_of,
    mentions,
    shown,
    split_at,
)

PRODUCT_SIGNS = "·∙×⊙∘⊗⊕∗⋆/÷⊘"
_LONGEST_GIVEN_TERM = 6  # atoms
# These are never the name of a quantity, so they need no brackets.
_PREFIXES = frozenset("exp log sin cos tan sinh cosh tanh cot sec csc det trace sign log2".split())
_PREFIXES |= frozenset(INVERSES.values())
_NO_VALUE = {
    "∫∬∮": "It holds an integral, which is not a finite sum.",
    "±∓": "It has ±, and so two values.",
    "∪∩⋃⋂∖∅": "It is about sets, and not about numbers.",
    "∀∃¬": "It is a statement of logic, and not a calculation.",
    "∞": "It holds ∞, which is not a number to calculate with.",
    "()[]{}⟨⟩|‖∣": "Its brackets or bars do not pair up.",
    ",;": "It is a list of several things.",
}


class FactorReader(CallReader):
    @abstractmethod
    def uses_freely(self, atoms: Atoms, keys: frozenset[str]) -> bool:
        """Whether the atoms use one of these letters outside any sum of their own over it."""

    def factor(self, atoms: Atoms, start: int) -> tuple[Node, int]:
        """The factor that starts here, and where it ends."""
        if start >= len(atoms):
            raise CannotRunError("A sign in it has nothing to work on.")
        with self.deeper():
            node, end = self._given_term(atoms, start) or self._primary(atoms, start)
        while end < len(atoms) and atoms[end].is_sign("!%"):
            name = "factorial" if atoms[end].text == "!" else "percent"
            end += 1
            node = Operation(atoms[start:end], (node,), name)
        return node, end

    @property
    def _settled(self) -> frozenset[str]:
        """The letters that a sum need not run over, since something else gives them a value."""
        return self.outer | self.lexicon.indices | frozenset(self.lexicon.given)

    def bound_by(self, operator: Atom) -> frozenset[str]:
        is_sample = reduction_named(operator) == "mean"
        binders = binders_of(replace(operator, sup=()), self.parse, is_sample, self._settled)
        return frozenset(key for binder in binders for key in binder.keys)

    def _given_term(self, atoms: Atoms, start: int) -> tuple[Node, int] | None:
        for end in range(min(start + _LONGEST_GIVEN_TERM, len(atoms)), start + 1, -1):
            is_call = end - start == 2 and atoms[start].is_name and atoms[end - 1].kind == "fence"
            if not is_call and key_of(atoms[start:end]) in self.lexicon.given:
                return Opaque(atoms[start:end]), end
        return None

    def _primary(self, atoms: Atoms, start: int) -> tuple[Node, int]:
        atom = atoms[start]
        following = atoms[start + 1] if start + 1 < len(atoms) else None
        fence = following if following and following.is_fence(*BRACKETS) else None
        if name := reduction_named(atom) or self._statistic(atom, fence):
            return self._reduction(name, atoms, start)
        if atom.is_sign("∇∂") or _is_derivative_sign(atom):
            return self._derivative(atoms, start)
        if atom.text == "lim":
            raise CannotRunError("It holds a limit, which no finite calculation reaches.")
        if atom.key == "lg" and atom.kind == "word":
            raise CannotRunError("lg has base 2 in some fields and 10 in others. Write the base.")
        if indicator := self.indicator(atom, fence):
            return indicator, start + len(indicator.atoms)
        function = self.lexicon.usual_function(atom)
        if function and following and (fence or function in _PREFIXES):
            return self.function(function, atoms, start)
        if atom.is_name:
            return self._named(atoms, start, fence)
        if atom.kind == "number":
            number = Number((atom.bare,), value=float(atom.text))
            if atom.font and is_transpose(atom.sup):
                return self.raised(Variable((replace(atom, sup=()),)), (atom,)), start + 1
            if atom.sub or atom.font:
                return Variable((atom,)), start + 1
            return self.raised(number, (atom,)), start + 1
        if atom.kind in ("fence", "command", "table"):
            return self.enclosure(atom), start + 1
        reasons = (reason for signs, reason in _NO_VALUE.items() if atom.is_sign(signs))
        raise CannotRunError(next(reasons, f"It uses “{atom.text}”, which has no rule here."))

    def _statistic(self, atom: Atom, fence: Atom | None) -> str | None:
        if not fence or self.lexicon.is_given(atom) or any(a.is_sign(",") for a in fence.inside):
            return None
        if atom.text in ("Var", "var") or (atom.text == "V" and atom.font == "blackboard"):
            return "var"
        return "mean" if atom.text == "E" and fence.text == "[]" else None

    def _named(self, atoms: Atoms, start: int, fence: Atom | None) -> tuple[Node, int]:
        atom, end = atoms[start], start + 1
        is_change = atom.key == "Δ" and "Δ" not in self.lexicon.given
        if is_change and end < len(atoms) and atoms[end].kind == "letter":
            atom, end, fence = atoms[end], end + 1, None
        is_label = not atom.sup or self.lexicon.is_label(atom)
        if fence and self.lexicon.is_call(atom, fence):
            while end + 1 < len(atoms) and _is_entry(atoms[end + 1]) and not atoms[end].sup:
                end += 1
            last = atoms[end] if self.is_labelled(atoms[end]) else replace(atoms[end], sup=())
            is_squared = key_of(atom.sup) == "2" and not last.sup
            head = replace(atom, sup=()) if is_squared else atom
            call = Call((head, *atoms[start + 1 : end], last), self.arguments(fence))
            whole = atoms[start : end + 1]
            sup = atom.sup if is_squared else () if last.sup else atoms[end].sup
            return self.raised(call, whole, sup), end + 1
        if is_label:
            return Variable(atoms[start:end]), end
        variable = Variable((*atoms[start : end - 1], replace(atom, sup=())))
        return self.raised(variable, atoms[start:end]), end

    def _derivative(self, atoms: Atoms, start: int) -> tuple[Node, int]:
        if start + 1 < len(atoms) and atoms[start + 1].is_sign("·×"):
            raise CannotRunError("It takes the divergence or curl of a field, not of numbers.")
        what = "gradient" if atoms[start].text == "∇" else "derivative"
        if start + 1 == len(atoms) or atoms[start + 1].is_sign(PRODUCT_SIGNS):
            return Opaque(atoms[start : start + 1], what=what), start + 1
        operand, end = self.factor(atoms, start + 1)
        plain = (*atoms[start : end - 1], replace(atoms[end - 1], sup=()))
        is_outside = key_of(atoms[end - 1].sup) == "-1" or key_of(plain) in self.lexicon.given
        if is_operation(operand, "transpose") or (is_operation(operand, "power") and is_outside):
            return self.raised(Opaque(plain, operand.args[:1], what), atoms[start:end]), end
        return Opaque(atoms[start:end], (operand,), what), end

    def _reduction(self, name: str, atoms: Atoms, start: int) -> tuple[Node, int]:
        operator, is_sample = atoms[start], name in ("mean", "var")
        first = start + 1
        drawn = atoms[first].inside if atoms[first + 1 :] and atoms[first].is_fence("[]") else ()
        if is_sample and not operator.sub and any(atom.is_sign("∼") for atom in drawn):
            operator, first = replace(operator, sub=drawn), first + 1  # E[x ∼ p] f(x)
        binders = binders_of(operator, self.parse, is_sample, self._settled)
        keys = frozenset(key for binder in binders for key in binder.keys)
        end = self._reach(atoms, first, keys, is_sample)
        body = atoms[first:end]
        power: Atoms = ()
        if is_sample and len(body) == 1 and body[0].is_fence(*BRACKETS):
            inside, *conditions = split_at(body[0].inside, "∣")
            if conditions and not any(atom.is_sign("+-") for atom in inside):
                return Opaque(atoms[start:end]), end
            body, power = inside, body[0].sup
        elif len(body) == 1 and body[0].is_fence("{}"):
            body = (replace(body[0], text="()"),)
        outer, self.outer = self.outer, self.outer | keys
        if name == "sum" and len(keys) == 1:
            self._sums |= dict.fromkeys(keys, operator)
        node = self.parse(body)
        self.outer = outer
        note = ""
        if not is_sample and any(atom.is_sign("+-") for atom in body[1:]):
            note = f"{shown((operator,))} is taken to cover each later term that uses its index."
        for binder in reversed(binders):
            node = Reduction(atoms[start:end], (node,), name, binder, note)
            name = name if name[:3] != "arg" else "several_arg"
        return self.raised(node, atoms[start:end], power), end

    def _reach(self, atoms: Atoms, start: int, keys: frozenset[str], is_sample: bool) -> int:
        """Where the body of a sum ends: before a later part that does not use its index."""
        if is_sample and start < len(atoms) and atoms[start].is_fence(*BRACKETS):
            return start + 1
        for end in range(start + 1, len(atoms)):
            is_break = atoms[end].is_sign(PRODUCT_SIGNS) or bool(reduction_named(atoms[end]))
            if atoms[start - 1].is_sign("∏") and atoms[end - 1].kind in ("fence", "command"):
                # The v_k of ∏ (1 - v_j) v_k is a factor once, and not for each j.
                is_break = is_break or mentions(atoms[end].sub, self.outer | self.lexicon.indices)
            has_body = (not keys or mentions(atoms[start:end], keys)) and not reduction_named(
                atoms[end - 1]
            )
            is_next_sum = any(map(reduction_named, atoms[end : end + 2]))
            if (
                is_break
                and (keys or is_next_sum)
                and has_body
                and not self.uses_freely(atoms[end:], keys)
                and not self._goes_on(atoms, start, end)
            ):
                return end
        return len(atoms)

    def _goes_on(self, atoms: Atoms, start: int, end: int) -> bool:
        """Whether a sum that starts between `start` and `end` has more of its body to come."""
        inner = (self.bound_by(atom) for atom in atoms[start:end] if reduction_named(atom))
        return self.uses_freely(atoms[end:], frozenset().union(*inner))


def _is_entry(atom: Atom) -> bool:
    """The [v] of f(x)[v]."""
    return atom.is_fence("[]") and len(atom.inside) == 1 and atom.inside[0].is_name


def _is_derivative_sign(atom: Atom) -> bool:
    """d/dt, with what it works on to its right."""
    if (atom.kind, atom.text) != ("command", "frac"):
        return False
    if len(atom.parts[0]) != 1 or len(atom.parts[1]) < 2:
        return False
    return atom.parts[0][0].text in ("d", "∂") and atom.parts[1][0].text == atom.parts[0][0].text
