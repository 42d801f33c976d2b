"""Finds the sentences in which a paper uses a term, and the one that says what the term is."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from paperread.extract.prose.sentences import split_text
from paperread.model.content import Content, Passage
from paperread.model.maths_text import formulas_in, part
from paperread.model.outline import Quote

_SEARCHED = ("abstract", "paragraph", "item", "footnote", "equation")
_FEWEST_WORDS = 5  # of a sentence that is worth quoting
_EARLY_USES = 3  # among which a sentence that only brings a term in counts as its definition
_NEAR = 2  # pages
_OPENS = re.compile(r"(?i)(?:[^,]{1,40}, )?(?:(?:an?|the|each|our|this) (?:[\w-]+ )?)?")
_STAND_IN = "zqxterm"

_ARTICLE = r"(?:(?:an?|the|any|each|our|its|their) )"
_MODIFIERS = r"(?:(?!(?:of|for|to|in|on|with|and|or|that|by|from)\b)[\w-]+ ){0,3}"
# A symbol, a citation, a short form or another name may stand between a term and its verb.
_ASIDES = (
    r"(?: \([^()]*\)| \[[^\[\]]*\]|,? (?:or|sometimes called|also called) [\w -]{1,40},?"
    r"| (?![a-z]{2})\S{1,6}){0,3}"
)
_CLAUSE_START = r"(?:^|^[^,]{1,60}, |[;:] |\bwhere |\bhere,? )"
# What a subject may have before the term: "the policy UCB1", and "a policy, or strategy,".
_LEAD = rf"(?:{_ARTICLE}(?:[\w-]+ (?=(?-i:[A-Z]\w*[A-Z\d])))?|[\w -]{{1,30}}, or )?"
_NOUN_ENDS = (
    r"(?=[.,;:)]| [(\[]|$| (?![a-z]{2}|[&+“\"])| (?:is|are|was|to|that|which|as|and|or|of|in|for"
    r"|with|by|on|since|if|when|can|has|have|from|at|into|over|between|while)\b)"
)
# "X is a major challenge" and "X is the same for all" judge a thing, and do not say what it is.
_NO_JUDGEMENT = (
    r"(?!(?:\w+ly |very |more |most |less )?(?:same|only|best|first|last|most|least|main|major|key"
    r"|important|crucial|critical|essential|good|better|great|promising|challeng|problem|result"
    r"|bit|little|lot|natural|common|significant|larg|small|high|low|reason|default|exception))"
)
_WHAT_IT_IS = rf"(?:simply |just |then )?(?:an?|the|any) {_NO_JUDGEMENT}"
_VERBS = (
    rf"(?:(?:is|are) (?:{_WHAT_IT_IS}|(?:\w+ )?defined (?:as|by|to be)|equivalent to|derived from)"
    r"|(?:can be|may be|is|are) (?:\w+ )?(?:described|defined|thought of|seen|viewed) as"
    r"|refers? to|denotes?|means|stands for|consists? of|measures)"
)
# TERM stands for the term. These say what it is, wherever they are.
_DEFINING = (
    rf"{_CLAUSE_START}{_LEAD}TERM,?{_ASIDES} {_VERBS}",
    rf"\b(?:called|termed|named|dubbed|known as|referred to as) {_ARTICLE}?TERM{_NOUN_ENDS}",
    rf"\bwe (?:\w+ )?(?:refer to|denote) .{{1,80}} as {_ARTICLE}?TERM{_NOUN_ENDS}",
    rf"\bwe (?:\w+ )?(?:call|term|name) (?:[\w-]+ ){{0,5}}TERM{_NOUN_ENDS}",
    rf"\bwe (?:\w+ )?define {_ARTICLE}?TERM{_ASIDES} (?:as|to be|by)\b",
    rf"\b(?:we say (?:that )?.{{1,60}} (?:is|are)|said to be) {_ARTICLE}?TERM (?:if|when)",
    rf"\bby {_ARTICLE}?TERM,? we mean\b",
    rf"(?:^|\b{_ARTICLE}|[,;:] )TERM{_ASIDES}(?:,| \() ?(?:that is|i\.e\.|namely),? {_ARTICLE}",
)
# These say so only when the term is new.
_INTRODUCING = (
    rf"\bwe (?:\w+ )?(?:propose|present|introduce|design) {_ARTICLE}?{_MODIFIERS}TERM{_ASIDES}"
    r"(?:,| to| that| which| as)\b",
    rf"TERM{_ASIDES}, which (?:is|are) {_WHAT_IT_IS}",
    # But not the next item of a list, nor the subject of a new clause.
    rf"TERM{_ASIDES}, an? {_NO_JUDGEMENT}(?![^,]*\b(?:is|was|can|will)\b|[^,]*,? (?:and|or) an? )",
    r"\ban? [\w -]{1,40}, TERM,",
    r", or TERM[.,]",
    rf"\b(?:an?|the|this) (?:\w+ )?(?=[“\"])TERM(?<=[”\"]){_NOUN_ENDS}",
    r"^(?:similar to|like|as with|analogous to) (?:\S+ ){0,3}TERM, we\b",
)


class TermUses:
    """A paper's running text, as sentences in which terms can be looked for."""

    def __init__(self, content: Content) -> None:
        passages = [p for p in content.passages if p.kind in _SEARCHED and p.trusted]
        passages.sort(key=lambda passage: passage.kind == "footnote")  # so that they are tried last
        found = [(quote, p.kind) for p in passages for quote in _sentences_of(p)]
        self._sentences = [quote for quote, _ in found]
        self._displays = {quote for quote, kind in found if kind == "equation"}
        self._lowered = [quote.text.lower() for quote in self._sentences]

    def definition(self, term: str) -> Quote | None:
        """The first sentence that says what a term is, or else an early one that brings it in."""
        uses = self._quotable(term)
        if not uses:
            return None
        # With one stand-in for every term, the forms are compiled once.
        word = _STAND_IN.upper() if re.match(r"[A-Z]\w*[A-Z\d]", term) else _STAND_IN
        written = re.compile(_pattern(term), re.IGNORECASE)
        texts = [written.sub(rf"\g<opening>{word}\g<closing>", quote.text) for quote in uses]
        for forms, tried in ((_DEFINING, texts), (_INTRODUCING, texts[:_EARLY_USES])):
            for quote, text in zip(uses, tried, strict=False):
                if _compiled(forms).search(text):
                    return quote
        return None

    def about(self, term: str, page: int) -> Quote | None:
        """Of the sentences that open with it or give it a symbol, the first on the nearest page."""
        written = re.compile(_pattern(term), re.IGNORECASE)

        def is_about(quote: Quote) -> bool:
            starts = {formula.start for formula in formulas_in(quote.text)}
            return any(
                _OPENS.fullmatch(quote.text, 0, use.start()) or use.end() + 1 in starts
                for use in written.finditer(quote.text)
            )

        near = (quote for quote in self._quotable(term) if abs(quote.page - page) <= _NEAR)
        return min(filter(is_about, near), key=lambda quote: abs(quote.page - page), default=None)

    def first_use(self, term: str) -> Quote | None:
        """The first sentence that uses it, if possible not as a part of a longer name."""
        uses, alone = self._quotable(term), re.compile(_pattern(term) + _NOUN_ENDS, re.IGNORECASE)
        return next((quote for quote in uses if alone.search(quote.text)), next(iter(uses), None))

    def text_around(self, spellings: Sequence[str]) -> list[str]:
        """Each sentence that uses one of these, with the sentence before it and the one after.

        Displays count only where no sentence does.
        """
        every = sorted({place for spelling in spellings for place in self._places(spelling)})
        places = [place for place in every if self._sentences[place] not in self._displays] or every
        return [" ".join(self._lowered[max(place - 1, 0) : place + 2]) for place in places]

    def _quotable(self, term: str) -> list[Quote]:
        uses = (self._sentences[place] for place in self._places(term))
        prose = (quote for quote in uses if quote not in self._displays)
        whole = (quote for quote in prose if not quote.text.split()[0].islower())
        return [quote for quote in whole if len(quote.text.split()) >= _FEWEST_WORDS]

    def _places(self, term: str) -> list[int]:
        stem = _stem(max(_words(term), key=len, default="").lower())
        near = [place for place, text in enumerate(self._lowered) if stem and stem in text]
        pattern = re.compile(_pattern(term), re.IGNORECASE) if near else None
        return [place for place in near if pattern and pattern.search(self._sentences[place].text)]


@cache
def _compiled(forms: tuple[str, ...]) -> re.Pattern[str]:
    term = rf"(?<![\w-])[“\"\[]?{_STAND_IN}[”\"\]]?"
    return re.compile("|".join(form.replace("TERM", term) for form in forms), re.IGNORECASE)


def _words(term: str) -> list[str]:
    return re.findall(r"[^\s–-]+", term)


def _stem(word: str) -> str:
    """What the singular and the plural have in common."""
    return re.sub(r"(?<=[a-z]{3})(?:ies|y|(?<![sui])s)$", "", word)


def _pattern(term: str) -> str:
    """A term in either number, with or without hyphens, and in any quotation marks or brackets."""
    *first, last = _words(term) or [""]
    if not any(map(str.isalnum, term)):
        return f"(?P<opening>){re.escape(term)}(?P<closing>)"
    ending = "(?:y|ies)" if last.endswith(("y", "ies")) and _stem(last) != last else "(?:e?s)?"
    body = r"[\]”\"]?[ –-]?".join(map(re.escape, [*first, _stem(last)])) + ending
    if re.fullmatch(r"\S*[A-Z]\S*[A-Z\d]\S*", term):  # a name keeps its capitals, and has variants
        body = rf"(?-i:{body}(?:-[A-Z]\w*)?)"
    return rf"(?<![\w-])(?P<opening>[“\"\[]?){body}(?![\w-])(?P<closing>[”\"\]]?)"


def _sentences_of(passage: Passage) -> Iterator[Quote]:
    """A passage that runs over a page's end is divided as its areas are."""
    sizes = [(area.x1 - area.x0) * (area.bottom - area.top) for area in passage.areas]
    ends = list(zip(accumulate(sizes), passage.areas, strict=True))
    whole = passage.with_maths
    for start, text in split_text(passage.text):
        reached = sum(sizes) * start / len(passage.text)
        page = next((area.page for end, area in ends if reached < end), passage.page)
        start = passage.text.index(text, start)
        yield Quote(part(whole, start, start + len(text)), page, passage.section)
