"""What kind of thing a symbol is, by the paper's words for it."""

import re
from typing import NamedTuple

from paperread.maths.distributions import Range
from paperread.maths.functions import function_named
from paperread.maths.notation.names import atoms_of
from paperread.maths.tex.atoms import Atoms

_PHRASE_END = re.compile(
    r" (?:of|for|in|at|from|that|which|with|between|to|on|by|over|per|after|before|under|used"
    r"|associated|corresponding|applied|defined|given|\w+ing (?:the|an?|to|how))\b|[,(]"
)
# By the last word of the phrase. A "factor" is a value of any shape, and never a function. What is
# "open" may be either.
_KINDS = {
    "operator": r"operators?|unitar(?:y|ies)|functionals?|superoperators?|projectors?"
    r"|differentiation|propagators?|observables?|differentials?"
    r"|(?:covariant|exterior|lie) derivatives?|\d-forms?",
    "function": r"functions?|maps?|mappings?|networks?|encoders?|decoders?|classifiers?|mlps?"
    r"|non-?linearit(?:y|ies)|polynomials?|predictors?|discriminators?|generators?"
    r"|critics?|modules?|relu|gelu|sigmoid|softmax|tanh|cdf|pdf|transforms?|transformations?"
    r"|tangent|rectifier",
    "set": r"sets?|subsets?|datasets?|spaces?|vocabulary|neighbou?rhoods?|collections?|events?"
    r"|manifolds?|domains?|regions?",
    "matrix": r"matri(?:x|ces)|hessians?|jacobians?",
    "vector": r"vectors?",
    "array": r"embeddings?|representations?|hidden states?|tensors?",
    "probability": r"probabilit(?:y|ies)|chance|proportions?|fractions?|shares?",
    "index": r"index|indices",
    "number": r"scalars?|numbers?|constants?|integers?|sizes?|rates?|coefficient|temperatures?"
    r"|factors?|thresholds?|margins?|hyper-?parameters?|dimensions?|dimensionality|lengths?"
    r"|widths?|ratios?|counts?|exponents?|discount|entry|element|component|mass(?:es)?|radius"
    r"|frequenc(?:y|ies)|bandwidth|strength|elasticity|horizon|duration|time|angles?"
    r"|acceleration|gravity|price|quantity|amount|stiffness|conductance|volume|area|height"
    r"|intercept|flux|magnitude|amplitude|variance|deviation",
    "factor": r"gains?|multipliers?|scales?|weights?|offsets?|bias(?:es)?|slopes?|steps?|charges?"
    r"|coefficients|momentum|loadings?|wages?|prices|capacity|concentrations?|speed|velocity",
    "open": r"activations?|models?|polic(?:y|ies)|kernels?|densit(?:y|ies)|distributions?"
    r"|loss(?:es)?|costs?"
    r"|utilit(?:y|ies)|potentials?|layers?|blocks?|heads?|measures?|metrics?|objectives?|scores?"
    r"|likelihoods?|similarit(?:y|ies)|distances?|signals?|fields?|filters?|penalt(?:y|ies)"
    r"|projections?|regulari[sz]ers?|divergences?|demand|supply|schedules?|responses?|curves?",
}
_RANGES: dict[Range, str] = {
    "definite": r"covariance|positive[ -](?:semi-?)?definite|hessian|precision matrix",
    "complex": r"\bcomplex\b",
    "binary": r"\bbinary\b|\bindicator|\bmask$",
    "unit": r"probabilit|likelihood|distribution|\brate$|fraction|proportion|share|discount|decay",
    "positive": r"\bpositive\b|variance|deviation",
}
_SORT = r"\b(matri|vector|scalar|real-valued)(?!\w* (?:element|entr|component|norm))"
_SORT_BEFORE = (  # "the matrix A", and "the vectors x and y"
    r"\b(matri|vector|scalar)(?:x? |(?:ces|s) (?:\S+(?:,| and) )*)%s(?![\w^′\u0300-\u036f(])"
)
_SQUARE = re.compile(
    r"square|symmetric|adjacency|transition|identity|diagonal|orthogonal|laplacian"
)
_SIZES = re.compile(r"\b(\w) ?× ?(\w)\b|\b(\w)-(?:dimensional|vector)")
_ACTIVATIONS = re.compile(
    r"\b(?:leaky ?relu|relu|gelu|sigmoid(?:al)?|logistic|softmax|tanh|softplus"
    r"|hyperbolic tangent|rectifie[rd])\b"
)
_NORMAL = re.compile(r"normal|gaussian")
_CUMULATIVE = re.compile(r"cumulative|cdf|distribution function")


class Description(NamedTuple):
    kind: str | None = None  # a key of _KINDS, or "value" for any other noun
    head: str = ""  # the phrase up to its noun, in lower case
    sizes: tuple[Atoms, ...] | None = None
    range: Range | None = None
    is_square: bool = False
    function: str | None = None  # the row that it names, or "activation" for any


def described_by(meaning: str, written: str, sentence: str) -> Description:
    """`written` is the symbol as it stands in `sentence`, which may call it a matrix or such."""
    if not (meaning or written in sentence):
        return Description()
    phrase = _PHRASE_END.split(meaning, 1)[0].strip().removesuffix(f" {written}")
    head = phrase.lower()
    kind = next((kind for kind, nouns in _KINDS.items() if re.search(rf"\b({nouns})$", head)), None)
    if kind in (None, "open", "factor", "array"):
        said = re.search(_SORT, head) or re.search(_SORT_BEFORE % re.escape(written), sentence)
        kind = {"m": "matrix", "v": "vector"}.get(said[1][0], "number") if said else kind
    if "activation function" in head:
        kind = "function"
    if kind == "set" and written.islower():  # r is one of the regions
        kind = None
    if kind == "index" and not written.islower():  # a price index P
        kind = "number"
    if phrase == f"{written}-dimensional":
        return Description("number", "dimension")
    sizes = None
    if (found := _SIZES.search(phrase)) and kind not in ("function", "operator", "set"):
        sizes = tuple(atoms_of(size) for size in found.groups() if size and size != "1")
    range_ = next((name for name, cue in _RANGES.items() if re.search(cue, head)), None)
    if re.search(r"\b(ratio|odds)\b", head):  # of two probabilities, which is none itself
        range_ = "positive"
    is_square = range_ == "definite" or bool(_SQUARE.search(head))
    function = _function(meaning.lower(), head, kind)
    if function == "activation":  # "A popular choice for the activation ϕ is tanh."
        named = re.search(rf"{re.escape(written)}(?:\(·\))? is (?:an? |the )?([\w ]+)", sentence)
        function = (named and _function(named[1].lower(), head, kind)) or function
    if function not in (None, "activation"):
        kind = "function"
    kind = kind or ("value" if meaning else None)
    return Description(kind, head, sizes, range_, is_square, function)


def _function(meaning: str, head: str, kind: str | None) -> str | None:
    if kind not in ("function", "open") and not _CUMULATIVE.search(head):
        return None
    if _NORMAL.search(meaning) and ("standard" in meaning or _CUMULATIVE.search(meaning)):
        is_density = re.search("density|pdf|probability distribution", meaning)
        if is_density and _CUMULATIVE.search(meaning):
            return None
        return "normal_cdf" if _CUMULATIVE.search(meaning) else "normal_pdf" if is_density else None
    is_activation = bool(re.search("activation(?!s$)|non-?linear", head))
    if (kind == "function" or is_activation) and (named := _ACTIVATIONS.search(meaning)):
        return {"hyp": "tanh", "rec": "relu", "sig": "sigmoid"}.get(named[0][:3]) or function_named(
            named[0]
        )
    if "gamma function" in head:
        return "gamma_function"
    return "activation" if is_activation else None
