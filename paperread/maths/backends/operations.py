"""Each operation twice over: as a function, and as the NumPy that does the same.

The tests run the second against the first.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from paperread.maths import limits
from paperread.maths.limits import CannotRunError

# How tightly Python binds.
LOGIC, COMPARISON, SUM, PRODUCT, SIGN, POWER, WHOLE = range(7)
_LARGEST_CHOICE = 10_000


@dataclass(frozen=True)
class Recipe:
    run: Callable[..., Any]
    code: str  # {0} and {1} stand for arguments, and {all} for all with commas between
    binds: int = WHOLE
    needs: tuple[int, ...] = ()  # how tightly each argument must bind to go without brackets
    helpers: tuple[str, ...] = ()  # in HELPERS


def _softmax(x: Any) -> Any:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def _sigmoid(x: Any) -> Any:
    return 1 / (1 + np.exp(-x))


def _standardise(x: Any, eps: float) -> Any:
    return (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + eps)


def _real_power(matrix: Any, power: Any) -> Any:
    if float(power).is_integer():
        return np.linalg.matrix_power(matrix, int(power))
    values, vectors = np.linalg.eig(matrix)
    if np.iscomplex(values).any():
        raise np.linalg.LinAlgError
    return vectors.real @ np.diag(values.real**power) @ _inverse(vectors.real)


def _inverse(matrix: Any) -> Any:
    if np.linalg.matrix_rank(matrix) < len(matrix):
        raise np.linalg.LinAlgError
    return np.linalg.inv(matrix)


def _normal_density(x: Any, mean: Any, variance: Any) -> Any:
    return np.exp(-np.square(x - mean) / variance / 2) / np.sqrt(math.tau * variance)


def _joint_normal_density(x: Any, mean: Any, covariance: Any) -> Any:
    distance = (x - mean) @ _inverse(covariance) @ (x - mean)
    return np.exp(-distance / 2) / np.sqrt(np.linalg.det(math.tau * covariance))


def _whole(number: Any) -> int:
    if not float(number).is_integer():
        raise CannotRunError(
            f"It needs a whole number for a position or a limit, and gets {number:g}."
        )
    return int(number)


def _choose(n: Any, k: Any) -> float:
    return float(math.comb(_whole(n), _whole(k))) if n <= _LARGEST_CHOICE else math.inf


def _bounded(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def run(first: Any, second: Any) -> Any:
        if first.size * second.size > limits.MOST_ENTRIES:
            raise CannotRunError(f"A result would have more than {limits.MOST_ENTRIES} entries.")
        return function(first, second)

    return run


_erf = np.vectorize(math.erf)
_gamma = np.vectorize(math.gamma)
_comb = np.vectorize(_choose)


def _call(name: str, run: Callable[..., Any]) -> Recipe:
    return Recipe(run, f"{name}({{all}})", helpers=(name,) if name in HELPERS else ())


def _infix(sign: str, run: Callable[..., Any], binds: int) -> Recipe:
    left = binds + 1 if binds == COMPARISON else binds  # a < b < c would be a chain
    return Recipe(run, f"{{0}} {sign} {{1}}", binds, (left, binds + 1))


HELPERS = {
    "softmax": """def softmax(x):
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)""",
    "sigmoid": "def sigmoid(x):\n    return 1 / (1 + np.exp(-x))",
    "erf": "erf = np.vectorize(math.erf)",
    "gamma_function": "gamma_function = np.vectorize(math.gamma)",
    "factorial": "def factorial(n):\n    return np.vectorize(math.gamma)(n + 1)",
    "choose": "choose = np.vectorize(lambda n, k: float(math.comb(int(n), int(k))))",
    "normal_cdf": "def normal_cdf(x):\n    return (1 + np.vectorize(math.erf)(x / np.sqrt(2))) / 2",
    "normal_density": """def normal_density(x, mean, variance):
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)""",
    "joint_normal_density": """def joint_normal_density(x, mean, covariance):
    distance = (x - mean) @ np.linalg.solve(covariance, x - mean)
    return np.exp(-distance / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))""",
    "gelu": "def gelu(x):\n    return x * (1 + np.vectorize(math.erf)(x / np.sqrt(2))) / 2",
    "silu": "def silu(x):\n    return x / (1 + np.exp(-x))",
    "elu": "def elu(x):\n    return np.where(x > 0, x, np.exp(x) - 1)",
    "leaky_relu": "def leaky_relu(x):\n    return np.where(x > 0, x, 0.01 * x)",
    "logit": "def logit(p):\n    return np.log(p / (1 - p))",
    "cosine": "def cosine(u, v):\n    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))",
    "layer_norm": """def layer_norm(x):
    centred = x - x.mean(axis=-1, keepdims=True)
    return centred / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)""",
    "matrix_power": """def matrix_power(matrix, power):
    if power == int(power):
        return np.linalg.matrix_power(matrix, int(power))
    values, vectors = np.linalg.eig(matrix)
    return np.real(vectors @ np.diag(values**power) @ np.linalg.inv(vectors))""",
}

_PLAIN = "exp log log2 log10 sqrt sin cos tan sinh cosh tanh arcsin arccos arctan arctanh sign abs"
_PLAIN += " arcsinh arccosh arctan2"
_PLAIN += " floor ceil round maximum minimum clip mean median std var max min trace diag cross"

OPERATIONS: dict[str, Recipe] = {
    **{name: _call(f"np.{name}", getattr(np, name)) for name in _PLAIN.split()},
    "add": _infix("+", np.add, SUM),
    "subtract": _infix("-", np.subtract, SUM),
    "multiply": _infix("*", np.multiply, PRODUCT),
    "divide": _infix("/", np.divide, PRODUCT),
    "matmul": _infix("@", np.matmul, PRODUCT),
    "mod": _infix("%", np.mod, PRODUCT),
    "equal": _infix("==", np.equal, COMPARISON),
    "unequal": _infix("!=", np.not_equal, COMPARISON),
    "less": _infix("<", np.less, COMPARISON),
    "at_most": _infix("<=", np.less_equal, COMPARISON),
    "greater": _infix(">", np.greater, COMPARISON),
    "at_least": _infix(">=", np.greater_equal, COMPARISON),
    "and": _call("np.logical_and", np.logical_and),
    "or": _call("np.logical_or", np.logical_or),
    "power": Recipe(np.float_power, "{0} ** {1}", POWER, (WHOLE, SIGN)),
    "negate": Recipe(np.negative, "-{0}", SIGN, (SIGN,)),
    "transpose": Recipe(np.transpose, "{0}.T", needs=(WHOLE,)),
    "column": Recipe(lambda x: x[:, None], "{0}[:, None]", needs=(WHOLE,)),
    "flatten": Recipe(np.ravel, "{0}.ravel()", needs=(WHOLE,)),
    "same": Recipe(lambda x: x, "{0}"),
    "whole": _call("int", _whole),
    "indicator": Recipe(lambda x: np.where(x, 1.0, 0.0), "np.where({0}, 1, 0)"),
    "total": _call("np.sum", np.sum),
    "total_of_rows": Recipe(lambda x: x.sum(axis=0), "{0}.sum(axis=0)", needs=(WHOLE,)),
    "mean_of_rows": Recipe(lambda x: x.mean(axis=0), "{0}.mean(axis=0)", needs=(WHOLE,)),
    "place_of_max": _call("np.argmax", np.argmax),
    "place_of_min": _call("np.argmin", np.argmin),
    "product": _call("np.prod", np.prod),
    "degrees": _call("np.radians", np.radians),
    "cot": Recipe(lambda x: 1 / np.tan(x), "1 / np.tan({0})", PRODUCT),
    "sec": Recipe(lambda x: 1 / np.cos(x), "1 / np.cos({0})", PRODUCT),
    "csc": Recipe(lambda x: 1 / np.sin(x), "1 / np.sin({0})", PRODUCT),
    "log_base": Recipe(lambda x, b: np.log(x) / np.log(b), "np.log({0}) / np.log({1})", PRODUCT),
    "relu": Recipe(lambda x: np.maximum(x, 0), "np.maximum(0, {0})"),
    "relu6": Recipe(lambda x: np.clip(x, 0, 6), "np.clip({0}, 0, 6)"),
    "coth": Recipe(lambda x: 1 / np.tanh(x), "1 / np.tanh({0})", PRODUCT),
    "sech": Recipe(lambda x: 1 / np.cosh(x), "1 / np.cosh({0})", PRODUCT),
    "erfc": Recipe(lambda x: 1 - _erf(x), "1 - erf({0})", SUM, helpers=("erf",)),
    "softplus": Recipe(lambda x: np.logaddexp(0, x), "np.logaddexp(0, {0})"),
    "sigmoid": _call("sigmoid", _sigmoid),
    "silu": _call("silu", lambda x: x * _sigmoid(x)),
    "elu": _call("elu", lambda x: np.where(x > 0, x, np.expm1(x))),
    "leaky_relu": _call("leaky_relu", lambda x: np.maximum(x, 0.01 * x)),
    "gelu": _call("gelu", lambda x: x * (1 + _erf(x / math.sqrt(2))) / 2),
    "normal_cdf": _call("normal_cdf", lambda x: (1 + _erf(x / math.sqrt(2))) / 2),
    "normal_pdf": Recipe(
        lambda x: _normal_density(x, 0, 1), "normal_density({0}, 0, 1)", helpers=("normal_density",)
    ),
    "normal_density": _call("normal_density", _normal_density),
    "joint_normal_density": _call("joint_normal_density", _joint_normal_density),
    "erf": _call("erf", _erf),
    "logit": _call("logit", lambda p: np.log(p / (1 - p))),
    "gamma": _call("gamma_function", _gamma),
    "factorial": _call("factorial", lambda n: _gamma(n + 1)),
    "binom": _call("choose", _comb),
    "softmax": _call("softmax", _softmax),
    "log_softmax": Recipe(
        lambda x: np.log(_softmax(x)), "np.log(softmax({0}))", helpers=("softmax",)
    ),
    "logsumexp": _call("np.logaddexp.reduce", np.logaddexp.reduce),
    "layer_norm": _call("layer_norm", lambda x: _standardise(x, 1e-5)),
    "argmax": Recipe(lambda x: np.argmax(x) + 1, "np.argmax({0}) + 1", SUM),
    "argmin": Recipe(lambda x: np.argmin(x) + 1, "np.argmin({0}) + 1", SUM),
    "cosine": _call("cosine", lambda u, v: u @ v / np.sqrt((u @ u) * (v @ v))),
    "covariance": Recipe(lambda a, b: np.cov(a, b, ddof=0)[0, 1], "np.cov({all}, ddof=0)[0, 1]"),
    "correlation": Recipe(lambda a, b: np.corrcoef(a, b)[0, 1], "np.corrcoef({all})[0, 1]"),
    "norm": _call("np.linalg.norm", np.linalg.norm),
    "norm_of_order": _call("np.linalg.norm", np.linalg.norm),
    "spectral_norm": Recipe(lambda x: np.linalg.norm(x, 2), "np.linalg.norm({0}, 2)"),
    "nuclear_norm": Recipe(lambda x: np.linalg.norm(x, "nuc"), 'np.linalg.norm({0}, "nuc")'),
    "det": _call("np.linalg.det", np.linalg.det),
    "rank": _call("np.linalg.matrix_rank", np.linalg.matrix_rank),
    "inverse": _call("np.linalg.inv", _inverse),
    "pseudo_inverse": _call("np.linalg.pinv", np.linalg.pinv),
    "matrix_power": _call("np.linalg.matrix_power", _real_power),
    "real_power": _call("matrix_power", _real_power),
    "identity": _call("np.eye", lambda n: np.eye(int(n))),
    "ones": _call("np.ones", lambda n: np.ones(int(n))),
    "zeros": _call("np.zeros", lambda n: np.zeros(int(n))),
    "outer": _call("np.outer", _bounded(np.outer)),
    "kron": _call("np.kron", _bounded(np.kron)),
    "array": Recipe(lambda *items: np.array(items), "np.array([{all}])"),
    "hstack": Recipe(lambda *items: np.hstack(items), "np.hstack([{all}])"),
    "vstack": Recipe(lambda *items: np.vstack(items), "np.vstack([{all}])"),
}

# What a reader might fairly or mistakenly compute instead. These are run and never shown.
VARIATIONS: dict[str, Callable[..., Any]] = {
    "gelu_tanh": lambda x: x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))) / 2,
    "standardise": lambda x: _standardise(x, 0),
    "leaky_relu_fifth": lambda x: np.maximum(x, 0.2 * x),
    "softmax_of_columns": lambda x: _softmax(x.T).T,
    "softmax_of_all": lambda x: _softmax(x.ravel()).reshape(x.shape),
    "layer_norm_of_columns": lambda x: _standardise(x.T, 1e-5).T,
    "one_less": lambda position: position - 1,
    "sample_std": lambda x: np.std(x, ddof=1),
}

# What a loop does with its values, which are stacked along a first axis.
GATHERERS: dict[str, Callable[[Any], Any]] = {
    "sum": lambda values: values.sum(axis=0),
    "prod": lambda values: values.prod(axis=0),
    "mean": lambda values: values.mean(axis=0),
    "var": lambda values: values.var(axis=0),
    "max": lambda values: values.max(axis=0),
    "min": lambda values: values.min(axis=0),
    "argmax": np.argmax,
    "argmin": np.argmin,
    "stack": lambda values: values,
    "concat": lambda values: np.concatenate(list(values), axis=-1),
}
