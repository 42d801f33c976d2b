"""Judges whether the words around a symbol define it."""

import re

from paperread.extract.prose.names import Use
from paperread.model.notation import END, SUB, SUP, VARIABLE

_NOUNS = (
    "matri(?:x|ces)|vectors?|tensors?|scalars?|functions?|functionals?|operators?|(?:hyper-?)?parameters?"
    "|constants?|coefficients?|variables?|dimensions?|dimensionality|size|length|width|depth|height"
    "|rate|factor|weights?|bias(?:es)?|loss|objective|inputs?|outputs?|labels?|targets?|examples?"
    "|samples?|datasets?|models?|networks?|layers?|features?|embeddings?|representations?|states?"
    "|distributions?|probabilit(?:y|ies)|threshold|temperature|index|integers?|numbers?|fields?"
    "|metric|mass(?:es)?|energy|momentum|velocity|radius|frequency|density|potential|action|charge"
    "|Lagrangian|Hamiltonian|spaces?|groups?|algebras?|modules?|maps?|mapping|polynomials?|elements?"
    "|sequences?|tokens?|tasks?|policy|reward|kernel|graph|scale|angle|coordinates?|curvature|spin"
    "|projection|error|scores?|logits?|gradients?|perturbations?|derivative|registers?|encoder"
    "|decoder|adapter|router|signal|channel|idempotent|category|manifold|residual|subset|time|step"
    "|activations?|trace|noise|wave ?function|coupling|amplitude|variance|mean|margin"
)
_DOMAIN = rf" ?(?:∈|⊂|⊆|:|>|≥) ?(?:[^a-z]|(?<=[{SUB}{SUP}])[a-z]+){{1,50}}?"
# What may stand between a symbol and its verb: arguments, its domain, and the rest of a list.
_ASIDE = re.compile(rf"(?:\([^()]{{0,40}}\))?(?:{_DOMAIN}(?= [a-z]{{2}}|, [a-z]|\.?$))?")
_ITEM = rf"[{VARIABLE}][^ ]{{0,24}}(?:, [^ ]{{1,9}}\))?(?: ∈ [^ ]{{1,40}})?"
_LATER_ITEMS = rf"(?:(?:,|,? and) {_ITEM}){{0,5}}"
_EARLIER_ITEMS = rf"(?:{_ITEM}(?:,|,? and) ){{0,4}}$"
_VERB = re.compile(
    rf"{_LATER_ITEMS},? (?:respectively |here |then )?"
    r"(?:(?:denote|represent|indicate|measure|count|control)s?\b|stands? for|refers? to"
    r"|(?:is|are|being) (?:called|defined (?:as|by|to)|known as|referred)"
    r"|(?P<copula>(?:is|are|being) (?:given by|(?:the|an?|our|its|their|some|respectively)\b"
    rf"(?! same| only| case| result)|(?:[\w-]+ ){{0,2}}(?:{_NOUNS})\b)))"
)
_INTRODUCED = re.compile(
    r"\b(?:[Ll]et(?:ting)?|[Dd]enot(?:e|ed|es|ing)(?: [^.;]{0,60})? (?:by|as|with)|denoted?"
    r"|[Dd]efine|[Ww]rite|call(?:ed)?(?: it)?|(?:referred|refer) to (?:[\w ]{0,40})?as)"
    rf" {_EARLIER_ITEMS}"
)
_GLOSS = re.compile(rf"\b(?:[Ww]here|[Hh]ere|with|and),? {_EARLIER_ITEMS}|, $|^$")
_NAMED = re.compile(
    rf"\b(?:{_NOUNS}|(?:number|set|size|length|dimension) of (?:[\w-]+ ){{0,2}}[\w-]+s)"
    rf"(?: is| are|,)? (?:\($|{_EARLIER_ITEMS})"
)
_COUNTED = re.compile(
    r" ?= ?[\d.]+ (?!and|for|in|to|is|with|as|on|or|the)(?:[a-z-]+ ){0,2}[a-z-]+s\b"
)
_OPERAND_BEFORE = re.compile(
    rf"(?:[+−×·/∗=<>≤≥⊗√∂∇∑|∈⊂⊆≠→∼≡⟨{VARIABLE}{END}] ?|[\d)\]{SUB}{SUP}]|\S\(|\{{)$"
)
_OPERAND_AFTER = re.compile(rf" ?[+−×·/∗⊗|⟩{VARIABLE}]|-[a-z]")
_ARGUMENTS = re.compile(r"(?:\([^()]{0,40}\)|\[[^\[\]]{0,20}\])*")
# Within the arguments of a function, or a tuple, a symbol is only used.
_ENCLOSED = re.compile(r"(?:[^ ]\(|[⟨{\[])[^()⟨⟩{}\[\]a-z]*$")
_OBJECT = re.compile(r"\b(?:of|in|on|to|for|from|over|than|if|when|between|that) $")
_CONCLUDES = re.compile(r"\b(?:[Tt]hus|[Hh]ence|[Tt]herefore|[Ss]o|[Ss]ince|because),? $")
_SECOND_LET = re.compile(r"^(?:Let|We (?:use|write)) .* (?:and|,) $")
_SPELLED = re.compile(r"(?:\([^()]*\))? ?(?::=|≡|≔|≜|= ?[^\d ])| the ")
_DECLARED = re.compile(f"{_LATER_ITEMS} ∈ [ℝℂ]")
_LEGEND = re.compile(
    r"(?:[Ww]here|Here|In (?:this|these|the above) (?:expression|equation|formula))"
)
_ENTRY = re.compile(rf"{_LATER_ITEMS}(?: ?(?::=|≡|≔|≜)|,? (?:the |(?:[a-z-]+ )?(?:{_NOUNS})\b))")
# The later members of "we denote the depth as L, the width as H".
_ALSO_DENOTED = re.compile(r"\bdenote .*\bthe [^;]{3,60} (?:as|by) $")
_QUANTITY = re.compile(r" (?:times|[a-z]+s\b(?<! is)(?<! as)(?<! has))")


def strength_of(text: str, use: Use) -> int:
    """3 for "let x be", 2 for "x is the", 1 for "the input x", and 0 for a mere use."""
    before, after = text[max(use.start - 130, 0) : use.start], text[use.end :]
    if after.startswith("-dimensional") and not _OPERAND_BEFORE.search(before[-2:]):
        return int(not use.power and not use.name.sub)
    arguments = _ARGUMENTS.match(after)
    operand = _OPERAND_AFTER.match(after, arguments.end() if arguments else 0)
    if use.power or operand or _OPERAND_BEFORE.search(before[-2:]):
        return 0
    if _ENCLOSED.search(before[-40:]):
        return 0
    aside = _ASIDE.match(after)
    # "The size of x is the …" is not about x.
    verb = not _OBJECT.search(before[-10:]) and _VERB.match(after, aside.end() if aside else 0)
    if verb and verb["copula"] and _CONCLUDES.search(before):
        return 0
    if verb and (not verb["copula"] or _GLOSS.search(before)):
        return 3
    introduced = _INTRODUCED.search(before) or _ALSO_DENOTED.search(before)
    if introduced and not re.match(r" ?= ?[\d−]|\)| (?:as|in) ", after):
        return 3
    if _SECOND_LET.match(text[: use.start]) and re.search(r" (?:denote|be) ", after):
        return 3
    glossed = re.search(r"\b(?:[Ww]here|with) $", before[-8:]) and _SPELLED.match(after)
    if verb or glossed or (text.startswith("where ") and after.startswith(", the ")):
        return 2
    if _LEGEND.match(text) and _GLOSS.search(before) and _ENTRY.match(after):
        return 2
    # "The input (a, b)" names the pair, and neither of its members.
    paired = before.endswith("(") and after.startswith(",")
    named = not paired and _NAMED.search(before) and not _QUANTITY.match(after)
    return int(bool(named or _COUNTED.match(after) or _DECLARED.match(after)))
