"""Each function's row against a value from elsewhere: Python's own library, or worked by hand."""

import math
import statistics

import numpy as np
import pytest

from paperread.maths.functions import FUNCTIONS, helpers_of
from paperread.maths.walking import walk

NORMAL = statistics.NormalDist()
DATA, OTHER = [1, 4, 2, 9], [3, 1, 4, 1]
SQUARE = [[2, 1], [1, 3]]
LOG_3 = math.log(3)

VALUES = {
    "exp": ([0.5], math.exp(0.5)),
    "ln": ([5], math.log(5)),
    "log": ([5], math.log(5)),
    "log2": ([8], 3),
    "log10": ([1000], 3),
    "log_base": ([81, 3], 4),
    "sqrt": ([6.25], 2.5),
    "sin": ([math.pi / 6], 0.5),
    "cos": ([math.pi / 3], 0.5),
    "tan": ([math.pi / 3], 3**0.5),
    "cot": ([math.pi / 6], 3**0.5),
    "sec": ([math.pi / 3], 2),
    "csc": ([math.pi / 6], 2),
    "sinh": ([LOG_3], 4 / 3),
    "cosh": ([LOG_3], 5 / 3),
    "tanh": ([LOG_3], 4 / 5),
    "coth": ([LOG_3], 5 / 4),
    "sech": ([LOG_3], 3 / 5),
    "arcsin": ([0.5], math.pi / 6),
    "arccos": ([0.5], math.pi / 3),
    "arctan": ([1], math.pi / 4),
    "arctan2": ([1, -1], 3 * math.pi / 4),
    "arcsinh": ([4 / 3], LOG_3),
    "arccosh": ([5 / 3], LOG_3),
    "arctanh": ([4 / 5], LOG_3),
    "abs": ([-2], 2),
    "sign": ([[-2, 0, 3]], [-1, 0, 1]),
    "floor": ([-1.5], -2),
    "ceil": ([-1.5], -1),
    "round": ([[1.4, 1.6]], [1, 2]),
    "maximum": ([2, 3], 3),
    "minimum": ([2, 3], 2),
    "clip": ([[-1, 2, 7], 0, 5], [0, 2, 5]),
    "positive_part": ([[-1, 2]], [0, 2]),
    "erf": ([0.5], 2 * NORMAL.cdf(0.5 * 2**0.5) - 1),
    "erfc": ([0.5], math.erfc(0.5)),
    "gamma_function": ([0.5], math.pi**0.5),
    "factorial": ([5], 120),
    "choose": ([5, 2], 10),
    "sigmoid": ([LOG_3], 3 / 4),
    "logit": ([3 / 4], LOG_3),
    "relu": ([[-1, 2]], [0, 2]),
    "relu6": ([[-1, 2, 7]], [0, 2, 6]),
    "leaky_relu": ([[-100, 2]], [-1, 2]),
    "elu": ([[-LOG_3, 2]], [-2 / 3, 2]),
    "gelu": ([0.5], 0.5 * NORMAL.cdf(0.5)),
    "silu": ([LOG_3], LOG_3 * 3 / 4),
    "softplus": ([LOG_3], math.log(4)),
    "softmax": ([[0, LOG_3]], [1 / 4, 3 / 4]),
    "log_softmax": ([[0, LOG_3]], [math.log(1 / 4), math.log(3 / 4)]),
    "layer_norm": ([[1, 5]], [-2 / 4.00001**0.5, 2 / 4.00001**0.5]),
    "rms_norm": ([[1, 7]], [1 / 25.000001**0.5, 7 / 25.000001**0.5]),
    "stop_gradient": ([3], 3),
    "total": ([DATA], 16),
    "mean": ([DATA], 4),
    "median": ([DATA], 3),
    "std": ([DATA], statistics.pstdev(DATA)),
    "max": ([DATA], 9),
    "min": ([DATA], 1),
    "argmax": ([DATA], 4),
    "argmin": ([DATA], 1),
    "logsumexp": ([[0, LOG_3]], math.log(4)),
    "covariance": ([DATA, OTHER], statistics.covariance(DATA, OTHER) * 3 / 4),
    "correlation": ([DATA, OTHER], statistics.correlation(DATA, OTHER)),
    "normal_cdf": ([0.5], NORMAL.cdf(0.5)),
    "normal_pdf": ([0.5], NORMAL.pdf(0.5)),
    "normal_density": ([2, 1, 9], statistics.NormalDist(1, 3).pdf(2)),
    "joint_normal_density": (
        [[2, 0], [1, 1], [[9, 0], [0, 1]]],
        statistics.NormalDist(1, 3).pdf(2) * NORMAL.pdf(-1),
    ),
    "cosine": ([[3, 4], [0, 2]], 0.8),
    "similarity": ([[3, 4], [0, 2]], 0.8),
    "det": ([SQUARE], 5),
    "trace": ([[[2, 1], [1, 4]]], 6),
    "rank": ([[[1, 2], [2, 4]]], 1),
    "diag": ([[1, 2]], [[1, 0], [0, 2]]),
    "concat": ([[1, 2], [3]], [1, 2, 3]),
    "norm": ([[3, 4]], 5),
    "real_part": ([3 + 4j], 3),
    "imaginary_part": ([3 + 4j], 4),
    "conjugate": ([3 + 4j], 3 - 4j),
    "spectral_norm": ([[[3, 0], [0, -4]]], 4),
    "nuclear_norm": ([[[3, 0], [0, -4]]], 7),
    "inverse": ([SQUARE], [[0.6, -0.2], [-0.2, 0.4]]),
    "pseudo_inverse": ([[[3], [4]]], [[0.12, 0.16]]),
    "matrix_power": ([SQUARE, 2], [[5, 5], [5, 10]]),
    "real_power": ([[[5, 5], [5, 10]], 0.5], SQUARE),
}


def test_every_named_function_has_a_value_here():
    named = {name for name, row in FUNCTIONS.items() if row.words or row.spelled or row.sign}
    assert named - VALUES.keys() == set()


@pytest.mark.parametrize("name", VALUES)
def test_a_function_gives_its_value(name):
    arguments, expected = VALUES[name]
    scope = {f"x{n}": np.array(argument) for n, argument in enumerate(arguments)}
    code = FUNCTIONS[name].code.format(*scope, all=", ".join(scope))
    scope |= {"np": np, "math": math}
    exec("\n".join(helpers_of(code)), scope)
    np.testing.assert_allclose(eval(code, scope), expected, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "spelling"),
    [(name, spelling) for name, row in FUNCTIONS.items() for spelling in row.spelled.split()],
)
def test_each_spelling_reaches_its_row(name, spelling):
    arguments, expected = VALUES[name]
    lets = dict(zip("uvw", arguments, strict=False))
    spelling = {"re": "Re", "im": "Im"}.get(spelling, spelling)
    found = walk(rf"y = \operatorname{{{spelling}}}({', '.join(lets)})", lets=lets)
    np.testing.assert_allclose(
        np.array(found.value).astype(complex), expected, rtol=1e-9, atol=1e-12
    )
