"""One row for each function: its spellings, words, shape rule, domain and NumPy.

The NumPy of a row is both what is shown and what is run, so the two cannot differ.
"""

import re
from typing import Literal, NamedTuple

from paperread.maths import routines
from paperread.maths.distributions import DISTRIBUTIONS, Distribution, Range

Rule = Literal[
    "entries",  # it works entry by entry
    "rows",  # it turns a vector, or each row of a matrix, into one as long
    "summary",  # it turns a vector into a number
    "pair",  # it turns two vectors of one length into a number
    "square",  # it turns a square matrix into a number
    "own",  # shapes/ works its shape out
]


class Function(NamedTuple):
    code: str  # {0} and {1} stand for arguments, and {all} for all with commas between
    words: str = ""  # said before "of"
    spelled: str = ""  # its names in a formula, in lower case
    rule: Rule = "entries"
    domain: Range = "real"
    sign: str = ""  # its entry in templates/signs.toml
    helper: str = ""  # Python that defines the name of the row
    note: str = ""  # for "Assumed"
    also: tuple[str, ...] = ()  # other rows that a reader could fairly take it for
    is_positive: bool = False  # whatever it is given
    ranges: tuple[Range, ...] = ()  # of each argument, where `domain` does not say it

    @property
    def arguments(self) -> int:
        return len(set(re.findall(r"{\d}", self.code)))


_CDF = "def normal_cdf(x):\n    return (1 + np.vectorize(math.erf)(x / np.sqrt(2))) / 2"
_COSINE = "def cosine(u, v):\n    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))"
_CHOOSE = "choose = np.vectorize(lambda n, k: float(math.comb(int(n), int(k))))"
_MAXIMISER = "def maximiser(f, *where):\n    return minimiser(lambda x: -f(x), *where)"
_LEAST = "def least(f, *where):\n    return f(minimiser(f, *where))"
_GREATEST = "def greatest(f, *where):\n    return f(maximiser(f, *where))"
_SCIPY = re.compile(r"(?<![\w.])(differentiate|integrate|optimize|stats)\.")
_FROM_ONE = "Positions are counted from 1."

# fmt: off
FUNCTIONS: dict[str, Function] = {
    "exp": Function("np.exp({0})", "the exponential", "exp", sign="exp", is_positive=True),
    "ln": Function("np.log({0})", "the logarithm", "ln", domain="positive", sign="log"),
    "log": Function("np.log({0})", "the logarithm", "log", domain="positive", sign="log",
                    note="log is taken to be the natural logarithm.", also=("log2",)),
    "log2": Function("np.log2({0})", "the logarithm to base 2", "log2", domain="positive"),
    "log10": Function("np.log10({0})", "the logarithm to base 10", "log10", domain="positive"),
    "log_base": Function("np.log({0}) / np.log({1})", domain="positive", sign="log"),
    "sqrt": Function("np.sqrt({0})", "the square root", "sqrt", domain="positive", sign="√"),
    "sin": Function("np.sin({0})", "the sine", "sin", sign="sin"),
    "cos": Function("np.cos({0})", "the cosine", "cos", sign="sin"),
    "tan": Function("np.tan({0})", "the tangent", "tan"),
    "cot": Function("1 / np.tan({0})", "the cotangent", "cot"),
    "sec": Function("1 / np.cos({0})", "the secant", "sec"),
    "csc": Function("1 / np.sin({0})", "the cosecant", "csc cosec"),
    "sinh": Function("np.sinh({0})", "the sinh", "sinh"),
    "cosh": Function("np.cosh({0})", "the cosh", "cosh"),
    "tanh": Function("np.tanh({0})", "the tanh", "tanh", sign="tanh(x)"),
    "coth": Function("1 / np.tanh({0})", "the coth", "coth"),
    "sech": Function("1 / np.cosh({0})", "the sech", "sech"),
    "arcsin": Function("np.arcsin({0})", "the arcsine", "arcsin asin", domain="unit"),
    "arccos": Function("np.arccos({0})", "the arccosine", "arccos acos", domain="unit"),
    "arctan": Function("np.arctan({0})", "the arctangent", "arctan atan"),
    "arctan2": Function("np.arctan2({0}, {1})", "the arctan2", "arctan2 atan2"),
    "arcsinh": Function("np.arcsinh({0})", "the arcsinh", "arcsinh arsinh asinh"),
    "arccosh": Function("np.arccosh({0})", "the arccosh", "arccosh arcosh acosh", domain="count"),
    "arctanh": Function("np.arctanh({0})", "the arctanh", "arctanh artanh atanh", domain="unit"),
    "abs": Function("np.abs({0})", "the absolute value", "abs", sign="|x|", is_positive=True),
    "sign": Function("np.sign({0})", "the sign", "sign sgn", sign="sign(x)"),
    "floor": Function("np.floor({0})", "the floor", "floor", sign="⌊x⌋"),
    "ceil": Function("np.ceil({0})", "the ceiling", "ceil", sign="⌊x⌋"),
    "round": Function("np.round({0})", "the nearest whole number", "round"),
    "maximum": Function("np.maximum({0}, {1})", "the larger", "max", sign="max"),
    "minimum": Function("np.minimum({0}, {1})", "the smaller", "min", sign="min"),
    "clip": Function("np.clip({0}, {1}, {2})", "the clip", "clip clamp", sign="clip(x, a, b)"),
    "positive_part": Function("np.maximum({0}, 0)", "the positive part", sign="[x]₊"),
    "erf": Function("erf({0})", "the erf", "erf", helper="erf = np.vectorize(math.erf)"),
    "erfc": Function("1 - erf({0})", "the erfc", "erfc"),
    "gamma_function": Function("gamma_function({0})", "the gamma function", domain="positive",
                               helper="gamma_function = np.vectorize(math.gamma)"),
    "factorial": Function("gamma_function({0} + 1)", domain="whole"),
    "choose": Function("choose({0}, {1})", domain="whole", sign="C(n, k)", helper=_CHOOSE),
    # Layers of a network
    "sigmoid": Function("sigmoid({0})", "the sigmoid", "sigmoid sigm logistic expit", sign="σ(x)",
                        helper="def sigmoid(x):\n    return 1 / (1 + np.exp(-x))",
                        is_positive=True),
    "logit": Function("logit({0})", "the logit", "logit", domain="unit",
                      helper="def logit(p):\n    return np.log(p / (1 - p))"),
    "relu": Function("np.maximum(0, {0})", "the ReLU", "relu", sign="ReLU(x)"),
    "relu6": Function("np.clip({0}, 0, 6)", "the ReLU6", "relu6"),
    "leaky_relu": Function("leaky_relu({0})", "the leaky ReLU", "leakyrelu lrelu",
                           helper="def leaky_relu(x):\n    return np.where(x > 0, x, 0.01 * x)",
                           note="The leaky ReLU is taken to have slope 0.01 below zero.",
                           also=("leaky_relu_fifth",)),
    "elu": Function("elu({0})", "the ELU", "elu",
                    helper="def elu(x):\n    return np.where(x > 0, x, np.exp(x) - 1)"),
    "gelu": Function("gelu({0})", "the GELU", "gelu", also=("gelu_tanh",),
                     helper="def gelu(x):\n    return x * normal_cdf(x)"),
    "silu": Function("silu({0})", "the SiLU", "silu swish",
                     helper="def silu(x):\n    return x / (1 + np.exp(-x))"),
    "softplus": Function("np.logaddexp(0, {0})", "the softplus", "softplus", is_positive=True),
    "softmax": Function("softmax({0})", "the softmax", "softmax", "rows", sign="softmax(z)",
                        helper=routines.SOFTMAX, is_positive=True),
    "log_softmax": Function("np.log(softmax({0}))", "the log softmax", "logsoftmax", "rows"),
    "layer_norm": Function("layer_norm({0})", "the layer norm", "layernorm", "rows",
                           helper=routines.LAYER_NORM, also=("standardise",),
                           note="Layer normalisation is taken without its learned gain and bias, "
                           "with ε = 1e-5."),
    "rms_norm": Function("rms_norm({0})", "the RMS norm", "rmsnorm", "rows",
                         helper=routines.RMS_NORM,
                         note="RMS normalisation is taken without its learned gain, "
                         "with ε = 1e-6."),
    "stop_gradient": Function("{0}", "the value, with no gradient,", sign="sg",
                              spelled="sg stopgrad stopgradient detach",
                              note="Stopping a gradient leaves the value as it is."),
    # Statistics
    "total": Function("np.sum({0})", "the sum", "sum", "summary"),
    "mean": Function("np.mean({0})", "the mean", "mean avg average", "summary"),
    "median": Function("np.median({0})", "the median", "median", "summary"),
    "std": Function("np.std({0})", "the standard deviation", "std", "summary", also=("sample_std",),
                    note="The standard deviation divides by n, and not by n − 1."),
    "max": Function("np.max({0})", "the largest", rule="summary", sign="max"),
    "min": Function("np.min({0})", "the smallest", rule="summary", sign="min"),
    "argmax": Function("np.argmax({0}) + 1", "the argmax", "argmax", "summary", note=_FROM_ONE),
    "argmin": Function("np.argmin({0}) + 1", "the argmin", "argmin", "summary", note=_FROM_ONE),
    "logsumexp": Function("np.logaddexp.reduce({0})", "the logsumexp", "logsumexp lse", "summary"),
    "covariance": Function("np.cov({0}, {1}, ddof=0)[0, 1]", "the covariance", "cov", "pair",
                           note="The covariance divides by n, and not by n − 1."),
    "correlation": Function("np.corrcoef({0}, {1})[0, 1]", "the correlation", "corr", "pair"),
    "normal_cdf": Function("normal_cdf({0})", "the normal distribution function", helper=_CDF),
    "normal_pdf": Function("normal_density({0}, 0, 1)", "the standard normal density"),
    "normal_density": Function("normal_density({0}, {1}, {2})", "the normal density", sign="𝒩",
                               helper=routines.NORMAL_DENSITY, ranges=("real", "real", "positive")),
    "joint_normal_density": Function("joint_normal_density({all})", "the normal density",
                                     rule="own", sign="𝒩", helper=routines.JOINT_NORMAL_DENSITY,
                                     ranges=("real", "real", "definite")),
    "normal_draw": Function("{1} + np.sqrt({2}) * {0}", ranges=("real", "real", "positive")),
    "joint_normal_draw": Function("{1} + np.linalg.cholesky({2}) @ {0}", rule="own",
                                  ranges=("real", "real", "definite")),
    # Linear algebra
    "cosine": Function("cosine({0}, {1})", "the cosine similarity",
                       "cossim cosine cosinesimilarity", "pair", helper=_COSINE, is_positive=True),
    "similarity": Function("cosine({0}, {1})", "the similarity", "sim", "pair", also=("matmul",),
                           note="sim is taken to be the cosine similarity, not the dot product."),
    "det": Function("np.linalg.det({0})", "the determinant", "det", "square", "definite", "det"),
    "trace": Function("np.trace({0})", "the trace", "tr trace", "square", sign="tr"),
    "rank": Function("np.linalg.matrix_rank({0})", "the rank", "rank", "own"),
    "diag": Function("np.diag({0})", "the diagonal matrix", "diag", "own", sign="diag"),
    "concat": Function("np.hstack([{all}])", "the joining", "concat cat concatenate", "own",
                       sign="[a; b]"),
    "norm": Function("np.linalg.norm({all})", rule="own", sign="‖·‖", is_positive=True),
    "spectral_norm": Function("np.linalg.norm({0}, 2)", rule="own", sign="‖·‖"),
    "nuclear_norm": Function("np.linalg.norm({0}, 'nuc')", rule="own", sign="‖·‖"),
    "inverse": Function("np.linalg.inv({0})", rule="own", domain="definite", sign="A⁻¹"),
    "pseudo_inverse": Function("np.linalg.pinv({0})", "the pseudo-inverse", rule="own", sign="A†"),
    "matrix_power": Function("np.linalg.matrix_power({0}, {1})", rule="own", domain="definite"),
    "real_power": Function("real_power({0}, {1})", rule="own", domain="definite",
                           helper=routines.REAL_POWER),
    # Complex numbers
    "real_part": Function("np.real({0})", "the real part", "re"),
    "imaginary_part": Function("np.imag({0})", "the imaginary part", "im"),
    "conjugate": Function("np.conj({0})", "the conjugate", "conj"),
    # Calculus. The first argument is a function.
    "derivative": Function("derivative({all})", rule="own", helper=routines.DERIVATIVE),
    "integral": Function("integral({all})", rule="own", helper=routines.INTEGRAL),
    "expectation": Function("expectation({all})", rule="own", helper=routines.EXPECTATION),
    "minimiser": Function("minimiser({all})", rule="own", helper=routines.MINIMISER),
    "maximiser": Function("maximiser({all})", rule="own", helper=_MAXIMISER),
    "least": Function("least({all})", rule="own", helper=_LEAST),
    "greatest": Function("greatest({all})", rule="own", helper=_GREATEST),
}
# fmt: on

# What signs do. The second table's rows change a shape.
_ON_ENTRIES = {
    "add": "{0} + {1}", "subtract": "{0} - {1}", "multiply": "{0} * {1}", "divide": "{0} / {1}",
    "power": "{0} ** {1}", "negate": "-{0}", "mod": "{0} % {1}", "percent": "{0} / 100",
    "equal": "{0} == {1}", "unequal": "{0} != {1}", "less": "{0} < {1}", "at_most": "{0} <= {1}",
    "greater": "{0} > {1}", "at_least": "{0} >= {1}", "and": "np.logical_and({0}, {1})",
    "or": "np.logical_or({0}, {1})", "indicator": "np.where({0}, 1, 0)", "same": "{0}",
    "degrees": "np.radians({0})",
}  # fmt: skip
_ON_ARRAYS = {
    "matmul": "{0} @ {1}", "transpose": "{0}.T", "outer": "np.outer({0}, {1})",
    "kron": "np.kron({0}, {1})", "cross": "np.cross({0}, {1})", "column": "{0}[:, None]",
    "flatten": "{0}.ravel()", "whole": "int({0})", "array": "np.array([{all}])",
    "vstack": "np.vstack([{all}])", "identity": "np.eye({0})", "ones": "np.ones({0})",
    "zeros": "np.zeros({0})", "total_of_rows": "{0}.sum(axis=0)", "product": "np.prod({0})",
    "mean_of_rows": "{0}.mean(axis=0)", "var": "np.var({0})", "place_of_max": "np.argmax({0})",
    "place_of_min": "np.argmin({0})", "pick_max": "{0}[np.argmax({1})]",
    "pick_min": "{0}[np.argmin({1})]",
    # What a reader might fairly or mistakenly compute instead. These are run and never shown.
    "gelu_tanh": "{0} * (1 + np.tanh(np.sqrt(2 / np.pi) * ({0} + 0.044715 * {0} ** 3))) / 2",
    "truncate": "np.trunc({0})",
    "standardise": "layer_norm({0}, 0)", "leaky_relu_fifth": "np.maximum({0}, 0.2 * {0})",
    "softmax_of_columns": "softmax({0}.T).T", "layer_norm_of_columns": "layer_norm({0}.T).T",
    "softmax_of_all": "softmax({0}.ravel()).reshape({0}.shape)", "one_less": "{0} - 1",
    "sample_std": "np.std({0}, ddof=1)", "sum_of_sizes": "np.abs({0}).sum()",
    "mean_of_sizes": "np.abs({0}).mean()", "root_mean_square": "np.sqrt(np.mean({0} ** 2))",
    "euclidean_length": "np.linalg.norm({0})",
}  # fmt: skip
FUNCTIONS |= {name: Function(code) for name, code in _ON_ENTRIES.items()}
FUNCTIONS |= {name: Function(code, rule="own") for name, code in _ON_ARRAYS.items()}


def _rows_of(name: str, law: Distribution) -> dict[str, Function]:
    density = f"{law.code}.{'pmf' if law.is_discrete else 'pdf'}({{0}})"
    uses: dict[str, tuple[str, Range]] = {
        "density": (density, law.values),
        "draw": (f"{law.code}.ppf({{0}})", "unit"),
        "mean": (f"expectation({{0}}, {law.code})", "real"),
    }
    return {
        f"{name}_{use}": Function(code, note=law.note, ranges=(first, *law.parameters))
        for use, (code, first) in uses.items()
    }


for _name, _law in DISTRIBUTIONS.items():
    FUNCTIONS = _rows_of(_name, _law) | FUNCTIONS  # The normal's own rows need no SciPy.
# The rows that mean of complex numbers what they mean of real ones.
OF_COMPLEX = frozenset(
    "add subtract multiply divide power negate same exp sin cos sinh cosh abs norm real_part "
    "imaginary_part conjugate matmul transpose outer kron column flatten array concat vstack total "
    "mean trace det diag inverse matrix_power".split()
)
CONDITIONS = frozenset("equal unequal less at_most greater at_least and or".split())
_SPELLED = {word: name for name, row in FUNCTIONS.items() for word in row.spelled.split()}
_IN_CAPITALS = {"LN": "layer_norm", "TR": None, "SG": None, "CAT": None, "SIM": None, "SEC": None}
_IN_CAPITALS |= {"RE": None, "IM": None, "re": None, "im": None}


def function_named(word: str) -> str | None:
    """The row that a name such as "ReLU" or "Soft-max" stands for."""
    return _IN_CAPITALS.get(word, _SPELLED.get(re.sub(r"[ _-]", "", word).lower()))


def rule_of(name: str) -> Rule | None:
    """The shape rule of an operation, or None for a sign whose row is not yet chosen."""
    return FUNCTIONS[name].rule if name in FUNCTIONS else None


def helpers_of(code: str) -> list[str]:
    """The definitions that some NumPy calls, each after those that it calls itself."""
    called = (FUNCTIONS.get(name) for name in re.findall(r"(?<![\w.])(?<!def )(\w+)\(", code))
    sources = [row.helper for row in called if row and row.helper]
    return list(dict.fromkeys(each for source in sources for each in (*helpers_of(source), source)))


def imports_of(code: str) -> str:
    """The lines that some NumPy starts with."""
    modules = ", ".join(sorted(set(_SCIPY.findall(code))))
    lines = ["import math\n"] if "math." in code else []
    return "\n".join(
        [*lines, "import numpy as np", *([f"from scipy import {modules}"] * bool(modules))]
    )
