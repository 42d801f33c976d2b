"""One row for each usual distribution. functions.py makes its density, draw and mean of these."""

from typing import Literal, NamedTuple

# What made-up numbers are drawn from, from the weakest demand to the strongest.
Range = Literal[
    "real",
    "complex",
    "positive",
    "count",  # how many there are of something
    "unit",  # between 0 and 1
    "chances",  # each row adds up to 1
    "whole",  # a position, a label or a limit
    "binary",
    "signs",  # −1 or 1
    "one_hot",
    "definite",
    "diagonal",
    "members",  # 1 where the column's thing is in the row's set
]
LARGEST_WHOLE = 3


class Distribution(NamedTuple):
    words: str
    spelled: str  # its names in a formula, in lower case
    code: str  # SciPy's, where {1} and {2} stand for its parameters
    parameters: tuple[Range, ...]
    values: Range
    note: str = ""  # for "Assumed"

    @property
    def is_discrete(self) -> bool:
        return self.values in ("whole", "binary")


# fmt: off
DISTRIBUTIONS = {
    "normal": Distribution("normal", "normal gaussian", "stats.norm({1}, np.sqrt({2}))",
                           ("real", "positive"), "real"),
    "uniform": Distribution("uniform", "uniform unif", "stats.uniform({1}, {2} - {1})",
                            ("real", "real"), "real"),
    "bernoulli": Distribution("Bernoulli", "bernoulli bern ber", "stats.bernoulli({1})",
                              ("unit",), "binary"),
    "binomial": Distribution("binomial", "binomial binom bin", "stats.binom({1}, {2})",
                             ("count", "unit"), "whole"),
    "categorical": Distribution("categorical", "categorical cat",
                                "stats.rv_discrete(values=(np.arange(len({1})) + 1, {1}))",
                                ("chances",), "whole", "The categories are counted from 1."),
    "poisson": Distribution("Poisson", "poisson pois poi", "stats.poisson({1})",
                            ("positive",), "whole"),
    "exponential": Distribution("exponential", "exponential", "stats.expon(scale=1 / {1})",
                                ("positive",), "positive",
                                "The exponential distribution is taken by its rate, not its mean."),
    "laplace": Distribution("Laplace", "laplace lap", "stats.laplace({1}, {2})",
                            ("real", "positive"), "real"),
    "beta": Distribution("beta", "beta", "stats.beta({1}, {2})", ("positive", "positive"), "unit"),
    "gamma": Distribution("gamma", "gamma", "stats.gamma({1}, scale=1 / {2})",
                          ("positive", "positive"), "positive",
                          "The gamma distribution is taken by its shape and rate, not its scale."),
}
# fmt: on
