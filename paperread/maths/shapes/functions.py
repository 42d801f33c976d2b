"""What each usual function does, once the shapes of its arguments are known."""

import math

from paperread.maths.limits import CannotRunError
from paperread.maths.program import Apply, Constant, Load, Op
from paperread.maths.shapes.arithmetic import Arithmetic, constant_value
from paperread.maths.tex.atoms import Atoms, every_atom, key_of, shown

ENTRYWISE = frozenset(
    "exp log sqrt sin cos tan sinh cosh tanh cot sec arcsin arccos arctan arctanh sigmoid relu gelu"
    " silu softplus elu leaky_relu logit erf sign abs floor ceil round negate factorial indicator"
    " relu6 coth sech erfc arcsinh arccosh normal_cdf normal_pdf gamma degrees log2 log10"
    " csc".split()
)
CONDITIONS = frozenset("equal unequal less at_most greater at_least and or".split())
PAIRWISE = CONDITIONS | {"divide", "mod", "binom", "arctan2"}
_ALONG_ROWS = ("softmax", "log_softmax", "layer_norm")
_SUMMARIES = ("mean", "total", "median", "std", "logsumexp", "argmax", "argmin")
_NOTES = {
    "leaky_relu": "The leaky ReLU is taken to have slope 0.01 below zero.",
    "layer_norm": "Layer normalisation is taken without its learned gain and bias, with ε = 1e-5.",
    "std": "The standard deviation divides by n, and not by n − 1.",
    "covariance": "The covariance divides by n, and not by n − 1.",
    "argmax": "Positions are counted from 1.",
    "argmin": "Positions are counted from 1.",
    "stop_gradient": "Stopping a gradient leaves the value as it is.",
}
_FAIR = {
    "std": ("sample_std",),
    "gelu": ("gelu_tanh",),
    "layer_norm": ("standardise",),
    "leaky_relu": ("leaky_relu_fifth",),
}
_ACTIVATIONS = ("relu", "tanh", "sigmoid")


class Functions(Arithmetic):
    has_dot_product = False  # somewhere in the equation, so that |a| is a length
    has_norm_of_inverse = False  # likewise, so that ‖A‖ is how far A can stretch a vector

    def function(self, name: str, args: tuple[Op, ...], atoms: Atoms, note: str) -> Op:
        self.assume(_NOTES.get(name, ""))
        if name == "activation" and len(args) == 1:
            chosen = "sigmoid" if atoms[0].text == "σ" else "relu"
            self.assume(
                f"The paper leaves the activation {shown(atoms[:1])} open. It is taken to "
                f"be {chosen}."
            )
            also = tuple(other for other in _ACTIVATIONS if other != chosen)
            return Apply(args, args[0].shape, atoms, args[0].is_row, name=chosen, also=also)
        self.assume(note)
        if name in PAIRWISE or (name in ("maximum", "minimum", "clip") and len(args) > 1):
            return self._of_several(name, args, atoms)
        if len(args) == 1 and (op := self._of_one(name, args[0], atoms)):
            return op
        if len(args) == 2 and (op := self._of_two(name, args[0], args[1], atoms)):
            return op
        if name == "normal_density" and len(args) == 3:
            if not args[0].rank:
                return self.entrywise(name, args, atoms)
            if [arg.rank for arg in args] == [1, 1, 2]:
                for size in (*args[1].shape, *args[2].shape):
                    self.tie(args[0].shape[0], size, atoms)
                return Apply(args, (), atoms, name="joint_normal_density")
        if name in ("mean", "total", "median") and not any(arg.rank for arg in args):
            return Apply((self.joined(args, ()),), (), atoms, name=name)
        raise CannotRunError(f"It is not clear what {shown(atoms)} does with these arguments.")

    def _of_several(self, name: str, args: tuple[Op, ...], atoms: Atoms) -> Op:
        if (name == "clip" and len(args) != 3) or (name in PAIRWISE and len(args) != 2):
            raise CannotRunError(f"It is not clear what {shown(atoms)} does with these arguments.")
        if name == "divide" and args[1].rank == 2 and args[0].rank < 2 and _is_input(args[1]):
            raise CannotRunError(f"It divides by the matrix {shown(args[1].atoms)}.")
        while name != "clip" and len(args) > 2:
            args = (self.entrywise(name, args[:2], ()), *args[2:])
        return self.entrywise(name, args, atoms)

    def _of_one(self, name: str, arg: Op, atoms: Atoms) -> Op | None:
        if name == "exp" and arg.rank == 2 and atoms[0].text == "e" and _is_scaled_input(arg):
            raise CannotRunError(
                f"{shown(atoms)} is the exponential of a matrix, which is not run."
            )
        if name in ENTRYWISE or (name in _ALONG_ROWS and arg.rank):
            if name in _ALONG_ROWS and arg.rank > 1:
                self.assume(f"The {name.replace('_', ' ')} works on each row by itself.")
            is_guess = name == "log" and atoms[0].text == "log"
            also = ("log2",) if is_guess else _FAIR.get(name, ())
            return Apply((arg,), arg.shape, atoms, arg.is_row, name=name, also=also)
        if name in ("stop_gradient", "dagger") and (name != "dagger" or arg.rank < 2):
            return Apply((arg,), arg.shape, atoms, arg.is_row != (name == "dagger"), name="same")
        if name == "percent":
            return self.entrywise("divide", (arg, Constant(value=100)), atoms)
        if name == "positive_part" and not (arg.rank == 2 and key_of(atoms[-1].sup) == "+"):
            return self.entrywise("maximum", (arg, Constant(value=0)), atoms)
        if name in ("positive_part", "dagger") and arg.rank == 2 and _is_input(arg):
            self.assume(f"{shown(atoms)} is taken to be the pseudo-inverse.")
            if name == "positive_part" or arg.shape[0].known != arg.shape[1].known:
                return Apply((arg,), arg.shape[::-1], atoms, name="pseudo_inverse")
        if name in ("maximum", "minimum", *_SUMMARIES) and arg.rank:
            if arg.rank > 1:
                raise CannotRunError(f"It does not say along which axis {shown(atoms)} works.")
            return Apply(
                (arg,),
                (),
                atoms,
                name={"maximum": "max", "minimum": "min"}.get(name, name),
                also=_FAIR.get(name, ()),
            )
        if name == "bars":
            return self._bars(arg, atoms)
        if name == "norm":
            return self._norm(arg, None, atoms)
        return self._of_matrix(name, arg, atoms)

    def _of_matrix(self, name: str, arg: Op, atoms: Atoms) -> Op | None:
        if name == "diag" and arg.rank == 1:
            return Apply((arg,), arg.shape * 2, atoms, name=name)
        if name not in ("det", "trace", "diag", "rank") or arg.rank != 2:
            return None
        if name != "rank":
            self.tie(arg.shape[0], arg.shape[1], atoms)
        return Apply((arg,), arg.shape[:1] if name == "diag" else (), atoms, name=name)

    def _of_two(self, name: str, first: Op, second: Op, atoms: Atoms) -> Op | None:
        if name == "norm":
            return self._norm(first, second, atoms)
        if name == "root":
            exponent = Apply((Constant(value=1), second), name="divide")
            return self.entrywise("power", (first, exponent), atoms)
        if name == "log_base":
            usual = {2.0: "log2", 10.0: "log10"}.get(constant_value(second) or 0)
            return self.entrywise(usual or name, (first,) if usual else (first, second), atoms)
        if name in ("cos", "cosine") and first.rank == second.rank == 1:
            self.tie(first.shape[0], second.shape[0], atoms)
            self.assume(f"{shown(atoms[:1])} is taken to be the cosine similarity.")
            also = ("matmul",) if atoms[0].text == "sim" else ()
            return Apply((first, second), (), atoms, name="cosine", also=also)
        if name in ("covariance", "correlation") and first.rank == second.rank == 1:
            self.tie(first.shape[0], second.shape[0], atoms)
            return Apply((first, second), (), atoms, name=name)
        if name == "inner" and first.rank == second.rank == 1:
            return self.dot(first, second, atoms)
        if name == "inner" and first.rank == second.rank:
            return Apply(
                (self.entrywise("multiply", (first, second), ()),), (), atoms, name="total"
            )
        if name == "oplus" and first.rank == second.rank == 1:
            self.assume("⊕ is taken to join two vectors end to end.")
            return self.joined((first, second), atoms)
        return None

    def _bars(self, arg: Op, atoms: Atoms) -> Op:
        letters = [atom for atom in every_atom(arg.atoms) if atom.kind == "letter"]
        is_marked = any(atom.font == "bold" or atom.accent == "vec" for atom in letters)
        if arg.rank == 1 and (is_marked or self.has_dot_product):
            self.assume(f"{shown(atoms)} is taken to be the vector's length.")
            return Apply((arg,), (), atoms, name="norm")
        is_difference = isinstance(arg, Apply) and arg.name == "subtract"
        has_identity = any(isinstance(op, Apply) and op.name == "identity" for op in arg.walk())
        if arg.rank == 2 and (has_identity or not is_difference) and arg.shape[0].tie(arg.shape[1]):
            self.assume(f"{shown(atoms)} is taken to be the determinant.")
            return Apply((arg,), (), atoms, name="det")
        if arg.rank:
            self.assume(f"{shown(atoms)} is taken entry by entry.")
        return self.entrywise("abs", (arg,), atoms)

    def _norm(self, arg: Op, order: Op | None, atoms: Atoms) -> Op:
        mark = key_of(atoms[-1].sub)
        if not arg.rank:
            return self.entrywise("abs", (arg,), atoms)
        if arg.rank == 2 and mark == "*":
            return Apply((arg,), (), atoms, name="nuclear_norm")
        if arg.rank == 2 and mark == "2" and (_is_input(arg) or self.has_norm_of_inverse):
            self.assume(f"{shown(atoms)} is taken to be the largest singular value.")
            return Apply((arg,), (), atoms, name="spectral_norm", also=("norm",))
        is_operator = self.has_norm_of_inverse or (_is_input(arg) and arg.atoms[0].text == "A")
        if arg.rank == 2 and mark in ("1", "∞") and is_operator:
            line = "column" if mark == "1" else "row"
            self.assume(f"{shown(atoms)} is taken to be the largest sum of sizes in one {line}.")
            return Apply((arg, order or Constant(value=math.inf)), (), atoms, name="norm_of_order")
        if arg.rank > 1 and mark != "F":
            self.assume(
                f"{shown(atoms)} is taken over all the entries, as if they were one vector."
            )
        elif not mark:
            self.assume("‖·‖ is taken to be the Euclidean length.")
        if mark in ("", "2", "F"):
            return Apply((arg,), (), atoms, name="norm")
        if arg.rank == 1 and order and order.rank == 2 and mark != "Σ":
            self.assume(f"{shown(atoms)} is taken to be √(xᵀMx), where M is its subscript.")
            form = self.dot(arg, self.product("times", order, arg, (), None), ())
            return Apply((form,), (), atoms, name="sqrt")
        if mark != "∞" and (order is None or order.rank):
            raise CannotRunError(f"It is not clear which norm {shown(atoms)} is.")
        if isinstance(order, Load) and not order.quantity.given and mark not in ("p", "q"):
            raise CannotRunError(f"It is not clear which norm {shown(atoms)} is.")
        flat = Apply((arg,), name="flatten") if arg.rank > 1 else arg
        return Apply((flat, order or Constant(value=math.inf)), (), atoms, name="norm_of_order")


def _is_input(op: Op) -> bool:
    return isinstance(op, Load) and not op.quantity.is_term


def _is_scaled_input(op: Op) -> bool:
    if isinstance(op, Apply) and op.name in ("multiply", "negate"):
        return any(map(_is_scaled_input, op.args))
    return _is_input(op) and op.rank == 2
