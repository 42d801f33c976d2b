"""Finds the sentences in which the authors say what they did and what came of it."""

import re

from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.stems import repeats
from paperread.model.outline import Claim, Role

_ADVERB = r"(?:\w+ly |also |first |then |further |thus |therefore |now |here |will |shall |have )?"
_WE = rf"\b[Ww]e {_ADVERB}"
_PAPER = r"(?:[Tt]his|[Oo]ur|[Tt]he present) (?:paper|work|article|[Ll]etter|study|note)"
_CONTRIBUTION = {
    rf"{_WE}(?:propose|present|introduce|develop|construct|design)(?:e?d)?\b": 3.0,
    rf"{_WE}(?:provide|give|derive|describe|formulate|establish|address|extend|generali[sz]e)\b": 2,
    rf"{_WE}(?:study|investigate|simplify|explore|improve|build|create|report|aim|try)\b": 2.0,
    r"\b(?:[Oo]ur|[Tt]he) (?:\w+ )?contributions? (?:of this \w+ )?(?:is|are)\b(?!.*follow)": 3.0,
    rf"\b{_PAPER} (?:\w+ly )?(?:propose|present|introduce|develop|describe|provide|give)s\b": 3.0,
    rf"\b(?:purpose|aim|goal) of {_PAPER}": 2.0,
    r"^(?:An?|The) .{5,150} (?:is|are) (?:proposed|presented|introduced|developed|derived)\b": 2.5,
    rf"\b[Ii]n {_PAPER}|^Here,? we": 1.0,
    r"\b(?:new|novel|first)\b": 0.5,
    r"\b[Ww]e also\b": -1.5,
}
_RESULT = {
    rf"{_WE}(?:show|prove|find|found|demonstrate|obtain|observe|achieve)(?:e?d|n)?\b": 3.0,
    r"(?i)\b(?:results|experiments|evaluations?|simulations)\b[^,.]{0,60}"
    r"\b(?:shown?|demonstrate|indicate|suggest|confirm|reveal|prove)\b": 3.0,
    r"\b[Oo]ur main (?:result|theorem)|^It is (?:shown|found|proved) that": 3.0,
    r"\b(?:is|are) (?:found|shown) to (?:outperform|surpass|achieve|improve)": 3.0,
    r"(?<![Tt]o )\b(?:outperform|achiev|surpass|establishes|obtains|attains|delivers"
    r"|improves|reduces?\b)": 2,
    r"\b[Ww]e (?:\w+ )?(?:train|use|apply|begin)\b": -2.0,
    r"state.of.the.art|\bsignificantly\b": 1.0,
    r"\d\.\d|\d ?%|\d ?×": 1.0,
    r"\b[Oo]ur\b": 0.5,
    r"^(?:But|However|Unfortunately)\b": -3.0,
}
_SIGNPOST = re.compile(
    r"\b(?:[Ss]ections?|Sec\.|§|[Aa]ppendix|Fig(?:ure|\.)|Table) ?[\dA-Z]|organi[sz]ed as"
    r"|as follows|following sections|future work|\b[Ww]e (?:plan|hope|leave)\b"
    r"|^In (?:[Rr]ef(?:erences?|s?\.) )?\[|^In (?:our |an? )?(?:previous|earlier|prior) "
)
OWN_WORK = re.compile(rf"\b(?:[Ww]e|[Oo]ur|{_PAPER}|(?:[Tt]he|is|are) proposed)\b")
_OF_OTHERS = re.compile(
    r"(?i)\b(?:have|has) (?:\w+ )?been (?:\w+ed|shown) (?:by|in|to)\b|^(?:recently|since then),"
    r"|^(?:\w+, )?(?:\w+ )?(?:previous|prior|earlier|recent|existing|current|conventional) "
)
# What the authors noticed before they say what they propose is their motive, and no result.
_OBSERVED = re.compile(rf"{_WE}(?:find|found|observed?)\b")
_EACH_KIND = 3


def find_claims(sentences: list[Sentence], roles: list[Role]) -> list[Claim]:
    """Up to three of each kind, the strongest first, none repeating another."""
    scored, background = [], background_of(sentences)
    announced = False  # whether the text has come to what this paper does
    for position, sentence in enumerate(sentences):
        place = _place(sentence, roles, position)
        text = sentence.text
        if (
            place is None
            or not sentence.is_whole
            or not 40 < len(text) < 500
            or _SIGNPOST.search(text)
        ):
            continue
        if sentence in background or not (sentence.kind == "abstract" or OWN_WORK.search(text)):
            continue
        did = sum(points for cue, points in _CONTRIBUTION.items() if re.search(cue, text))
        got = sum(points for cue, points in _RESULT.items() if re.search(cue, text))
        if _OBSERVED.search(text) and not announced and sentence.kind != "abstract":
            continue
        announced = announced or (did >= 2 and sentence.kind != "abstract")
        if max(did, got) >= 2:
            claim = Claim("contribution" if did >= got else "result", sentence.quote)
            scored.append((max(did, got) + place, -position, claim))
    chosen: list[Claim] = []
    for _, _, claim in sorted(scored, key=lambda item: item[:2], reverse=True):
        room = sum(other.kind == claim.kind for other in chosen) < _EACH_KIND
        if room and not any(repeats(claim.quote.text, other.quote.text) for other in chosen):
            chosen.append(claim)
    return sorted(chosen, key=lambda claim: claim.kind)


def background_of(sentences: list[Sentence]) -> list[Sentence]:
    """What the abstract says before it comes to this paper, and says of others after that."""
    abstract = [sentence for sentence in sentences if sentence.kind == "abstract"]
    first = next((at for at, own in enumerate(abstract) if OWN_WORK.search(own.text)), 0)
    others = (s for s in abstract if _OF_OTHERS.search(s.text) and not OWN_WORK.search(s.text))
    return [*abstract[:first], *others]


def _place(sentence: Sentence, roles: list[Role], position: int) -> float | None:
    """How much it counts to be said here, or None where claims are not made."""
    if sentence.kind != "body":
        return 1.2 if sentence.kind == "abstract" else None
    if sentence.section is None:
        return 0.0 if position < 60 else None
    role = roles[sentence.section]
    return (
        0.3
        if role == "introduction" or sentence.section == 0
        else 0.0
        if role == "conclusion"
        else None
    )
