"""The names of the usual functions, and which runs of letters are one name."""

import re

from paperread.maths.syntax.atoms import Atom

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
_CONNECTIVE = re.compile(
    r"(?i)[,;. ]*(where|with|and|or|if|iff|when|whenever|otherwise|else|for|s\.? ?t\.?|subject to"
    r"|such that|given|then|so|i\.e\.|o\.?w\.?|w\.p\.|as|is|are)(?![\w-])"
)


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


def is_prose(text: str) -> bool:
    """Whether what stands in \\text is part of a sentence, and not the name of a quantity."""
    return bool(_CONNECTIVE.match(text)) or text.count(" ") > 4 or text.startswith("<")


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
