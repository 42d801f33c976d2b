"""Picks the sentences that state a paper's problem and its idea."""

import re
from collections.abc import Sequence
from itertools import takewhile

from paperread.extract.prose.claims import OWN_WORK
from paperread.extract.prose.sentences import Sentence
from paperread.model.outline import Claim, Quote, Role

_TROUBLE = re.compile(
    r"(?i)\b(?:difficult\w*|challeng\w+|hard(?:er)? to|limit(?:ed|s|ations?)|lack\w*|suffers?"
    r"|fails?|cannot|unable|insufficient|expensive|costly|prohibitive\w*|infeasible|intractable"
    r"|bottleneck|drawbacks?|shortcomings?|weakness\w*|neglect\w*|ignor\w+|overlook\w*|unclear"
    r"|dilemma|precludes?|hinder\w*|struggles?|open (?:problem|question)|the problem is"
    r"|inefficien\w+|at the cost of|prevents?|conflicts?|address the problem of"
    r"|(?:little|not|poorly) (?:well )?(?:\w+ )?(?:known|understood|studied|explored|scale))\b"
)
_TURN = re.compile(
    r"(?i)^(?:however|but|yet|unfortunately|despite|although|while)\b|, (?:but|yet) "
)
_NEEDS_THE_LAST = re.compile(r"(?i)^(?:\w+, )?(?:this|these|such|it|they|their|its)\b")
_GOES_ON = re.compile(
    r"(?i)^(?:specifically|in particular|the (?:key |main |core |basic )?(?:idea|method|model)"
    r"|our (?:\w+ )?(?:method|model|approach|idea)|it|we (?!(?:\w+ )?(?:show|evaluat|demonstrat"
    r"|conduct|test|valid|find|also|further|prove|then|attribut|motivat)))"
)
_BRINGS = re.compile(
    r"(?<![Oo]ur )\b(?:propose|present|introduce|develop)[sd]?\b(?! (?:method|model|approach))"
)
_PROPOSES = re.compile(
    r"\b(?:[Ww]e (?:\w+ )?(?:propose|present|introduce)|[Ii]n this (?:paper|work))"
)
_OF_OTHER_WORK = re.compile(
    r"\bet al\b|\b(?:recent|prior|previous) (?:studies|works?) have\b|^In (?:prior|previous) "
    r"|^[A-Z][a-z]+['’]s "
)
_EVALUATES = re.compile(r"(?i)\b(?:experiment|evaluat|results?\b|outperform|achiev|code\b|show\b)")
_FOR_A_DOUBT = 0.9  # points less, which only decides between two that are otherwise level
_QUOTED_CHARACTERS = range(30, 420)


def problem_of(sentences: Sequence[Sentence], roles: Sequence[Role]) -> tuple[Quote, ...]:
    """The trouble that the abstract, or else the introduction, names before the paper's work."""
    abstract = [sentence for sentence in sentences if sentence.kind == "abstract"]
    last_proposal = max((n for n, s in enumerate(abstract) if _PROPOSES.search(s.text)), default=0)
    opening = (
        sentence
        for sentence in sentences
        if sentence.kind == "body"
        if sentence.section is None or roles[sentence.section] == "introduction"
    )
    for before in (
        takewhile(lambda sentence: not OWN_WORK.search(sentence.text), abstract),
        (own for own in abstract[:last_proposal] if not _is_their_work(own.text)),
        takewhile(lambda sentence: not _PROPOSES.search(sentence.text), opening),
    ):
        if troubles := [own for own in before if _is_quotable(own) and _weight(own.text) > 0]:
            return _with_its_subject(max(troubles, key=lambda own: _weight(own.text)), sentences)
    return ()


def _is_their_work(text: str) -> bool:
    return bool(OWN_WORK.search(text) or _NEEDS_THE_LAST.match(text))


def _with_its_subject(sentence: Sentence, sentences: Sequence[Sentence]) -> tuple[Quote, ...]:
    """ "This is slow" needs the sentence before it."""
    before = sentences[max(sentences.index(sentence) - 1, 0)]
    is_next = before is not sentence and before.paragraph == sentence.paragraph
    is_needed = is_next and _NEEDS_THE_LAST.match(sentence.text) and _is_quotable(before)
    return (before.quote, sentence.quote) if is_needed else (sentence.quote,)


def idea_of(
    sentences: Sequence[Sentence], claims: Sequence[Claim], main_result: Quote | None
) -> tuple[Quote, ...]:
    """What the abstract first proposes, and then how that works, or what it proposes next."""
    contributions = [claim.quote for claim in claims if claim.kind == "contribution"]
    abstract = [s for s in sentences if s.kind == "abstract" and _is_quotable(s)]
    own = [at for at, s in enumerate(abstract) if OWN_WORK.search(s.text)]
    own = [at for at in own if _BRINGS.search(abstract[at].text)] or own
    if not own:
        return tuple(contributions[:1])
    taken = {main_result, *(claim.quote for claim in claims if claim.kind == "result")}
    after = abstract[own[0] + 1 :][:1]
    following = [s for s in after if _GOES_ON.match(s.text)]
    following += [abstract[at] for at in own[1:] if _PROPOSES.search(abstract[at].text)]
    following += [
        s for s in after if not (_EVALUATES.search(s.text) or _OF_OTHER_WORK.match(s.text))
    ]
    return abstract[own[0]].quote, *[s.quote for s in following if s.quote not in taken][:1]


def _is_quotable(sentence: Sentence) -> bool:
    return sentence.is_whole and len(sentence.text) in _QUOTED_CHARACTERS


def _weight(text: str) -> float:
    points = 2 * bool(_TROUBLE.search(text)) + bool(_TURN.search(text))
    doubts = _NEEDS_THE_LAST.match(text), _OF_OTHER_WORK.search(text)
    return points - _FOR_A_DOUBT * sum(map(bool, doubts))
