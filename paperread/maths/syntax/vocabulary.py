"""The names of the usual functions, and which runs of letters are one name."""

import re
from dataclasses import dataclass

from paperread.maths import limits
from paperread.maths.limits import CannotRunError
from paperread.maths.tex import scanner
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of

_SPELLINGS = {
    "exp": "exp", "log": "log ln", "sqrt": "sqrt", "sin": "sin",
    "cos": "cos", "tan": "tan", "sinh": "sinh", "cosh": "cosh", "tanh": "tanh", "cot": "cot",
    "sec": "sec", "arcsin": "arcsin asin", "arccos": "arccos acos", "arctan": "arctan atan",
    "arctanh": "arctanh artanh atanh", "sigmoid": "sigmoid sigm logistic expit", "relu": "relu",
    "gelu": "gelu", "silu": "silu swish", "softplus": "softplus", "elu": "elu",
    "leaky_relu": "leakyrelu lrelu", "logit": "logit", "erf": "erf", "sign": "sign sgn",
    "abs": "abs", "floor": "floor", "ceil": "ceil", "round": "round", "softmax": "softmax",
    "log_softmax": "logsoftmax", "logsumexp": "logsumexp lse", "layer_norm": "layernorm",
    "stop_gradient": "sg stopgrad stopgradient detach", "maximum": "max", "minimum": "min",
    "clip": "clip clamp", "mean": "mean avg average", "total": "sum", "median": "median",
    "std": "std", "trace": "tr trace", "det": "det", "diag": "diag", "rank": "rank",
    "concat": "concat cat concatenate", "cosine": "sim cossim cosine cosinesimilarity",
    "relu6": "relu6", "coth": "coth", "sech": "sech", "erfc": "erfc", "arctan2": "arctan2 atan2",
    "arcsinh": "arcsinh arsinh asinh", "arccosh": "arccosh arcosh acosh",
    "log2": "log2", "log10": "log10", "csc": "csc cosec",
    "argmax": "argmax", "argmin": "argmin", "covariance": "cov", "correlation": "corr",
}  # fmt: skip
_FUNCTIONS = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
# Short names that papers type in italics, as if they were products.
_SHORT_WORDS = frozenset(
    "TP FP TN FN TPR FPR MSE MAE RMSE KL IoU PE lr pos neg old new ref out in std Var Cov var cov"
    " avg idf tf df enc dec src tgt img txt emb cls reg rec adv aux acc Acc Pr mod dim len".split()
)
_EXTREMES = {"max": "max", "min": "min", "sup": "max", "inf": "min"}
_EXTREMES |= {"argmax": "argmax", "argmin": "argmin"}


def function_named(word: str) -> str | None:
    """The operation that a name such as "ReLU" or "Softmax" stands for."""
    if word == "LN":
        return "layer_norm"
    if word in ("TR", "SG", "CAT", "SIM", "SEC"):
        return None
    return _FUNCTIONS.get(re.sub(r"[ _-]", "", word).lower())


def reduction_named(atom: Atom) -> str | None:
    if atom.is_sign("∑∏"):
        return "sum" if atom.text == "∑" else "prod"
    if atom.text in "ΣΠ" and any(part.is_sign("=∈") for part in atom.sub):
        return "sum" if atom.text == "Σ" else "prod"
    if atom.kind == "word" and atom.sub and atom.text.replace(" ", "") in _EXTREMES:
        return _EXTREMES[atom.text.replace(" ", "")]
    if atom.text == "E" and (atom.font == "blackboard" or any(a.is_sign("∼") for a in atom.sub)):
        return "mean"
    return None


def reads_as_word(letters: str, called: bool) -> bool:
    """Whether italic letters are one name. `called` says that a bracket follows them."""
    if letters in _SHORT_WORDS or (function_named(letters) and not letters.isupper()):
        return True
    if re.fullmatch(r"([A-Z]?[a-z]{2,})+[A-Z]*", letters) and len(letters) > 3:
        return bool(re.search("[aeiouy]", letters[1:])) and not re.fullmatch("[i-n]+", letters)
    if re.fullmatch("[b-df-hj-np-tv-z][aeou][b-df-hj-np-tv-z]", letters):
        return True
    if re.fullmatch(r"LLMs?|VLM|MLP|FFN|CNN|RNN|GNN|MHA|MSA", letters):
        return True
    if called and re.fullmatch(r"[A-Z]{3,}|[A-Z][a-z]{2}|LN|CE", letters):
        return True
    return letters.isupper() and len(letters) > 3 and len(set(letters)) == len(letters)


@dataclass(frozen=True)
class Spelling:
    """What is known of the names in a formula before it is read."""

    words: frozenset[str] = frozenset()  # runs of letters that are one name
    letters: frozenset[str] = frozenset()  # letters that are names by themselves

    def is_word(self, run: str, called: bool) -> bool:
        return run in self.words or (not set(run) <= self.letters and reads_as_word(run, called))


def scan(latex: str, spelling: Spelling | None = None) -> Atoms:
    atoms = scanner.scan(latex, (spelling or Spelling()).is_word)
    if sum(bool(reduction_named(atom)) for atom in every_atom(atoms)) > limits.MOST_SUMS:
        raise CannotRunError(f"It has more than {limits.MOST_SUMS} sums.")
    return atoms


def name_key(latex: str) -> str:
    """The same for all the ways to type one symbol, and different for any two symbols."""
    try:
        return key_of(scan(latex))
    except CannotRunError:
        return latex
