"""Finds the few words in a sentence that say what a symbol stands for."""

import re
from collections.abc import Iterator

from paperread.extract.prose.names import Use
from paperread.extract.prose.phrases import (
    ARTICLES,
    DETERMINERS,
    PREPOSITIONS,
    VERBS,
    is_content,
    is_noun,
    phrase_before,
    quoted,
)
from paperread.extract.prose.wording import MOST_WORDS, Wording

_ARGUMENTS = r"(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?"
_SUBJECT_OF_FORMULA = re.compile(rf"{_ARGUMENTS}(?:$| ?(?:[=∈⊂⊆∼≡≔≜:]|[>≥] ?[01]$))")
_DENOTES = re.compile(
    r"(?:(?:respectively|here|then|thus|to|will|is used to|are used to) )?"
    r"(?:(?:denot|indicat)(?:es?|ing)|represent(?:s|ing)?|(?:stands?|standing) for|refers? to"
    r"|means|corresponds? to|(?:is|are) (?:called|defined as|known as|referred to as)) "
)
_IS = re.compile(r"(?:is|are|be|being|as) (?:respectively |again |simply |just )?(?:, )?")
_DOES = re.compile(r"(?:controls|measures|counts|specifies|determines|balances|weights) ")
_OPENS_GLOSS = frozenset(
    ("where", "here", "let", "with", "and", ",", ";", "", "denote", "define", "while")
)
_OPENS_LEGEND = frozenset(("where", "here", "let", "with", "formally"))
_NAMED_AFTER = re.compile(
    r"(?:, |\( )?(?:which )?(?:(?:is|are|can be|we) )?(?:then |also )?"
    r"(?:(?:denoted?|represented|written|expressed|formulated|defined|given|computed|calculated"
    r"|obtained)(?: by| as| with)?(?: follows)?(?: :)?|called|referred to as)$"
)
_NAMES = frozenset("denote denotes denoting define write represent compute calculate refer".split())
_COLLECTIVES = frozenset(
    "number set family sequence list collection batch pair series matrix vector dimension size"
    " length class group subset".split()
)
_BEFORE_COUNT = frozenset("of into the all are has have contains containing".split())
_VALUE = re.compile(r" ?= ?[\d,.]*\d")
_MEASURES = (["dimension"], ["dimensionality"], ["size"], ["length"], ["rank"], ["width"])
_PACKED = frozenset("packed stacked collected gathered arranged grouped".split())
_VAGUE = frozenset("value choice term form result results use work paper mod modulo".split())


class Meanings(Wording):
    """What one sentence says that its symbols are."""

    def of(self, use: Use) -> str | None:
        at = next((n for n, token in enumerate(self._tokens) if token.start == use.start), None)
        if at is None or use.power:
            return None
        rest = self._marked[use.end : self._tokens[at].end]
        if rest == "-dimensional":
            return quoted(self._marked, self._tokens[at : at + 1])
        if self._words[at] != "$" or not _SUBJECT_OF_FORMULA.match(rest):
            return None
        first, last = self._list_around(at)
        members = [n for n in range(first, last + 1) if self._words[n] == "$"]
        for start, end in self._candidates(at, first, last, rest):
            spans = self._share(start, end, members.index(at), len(members))
            words = [word for span in spans for word in self._words[span]]
            is_echo = "same" in words[:2] or "multiple of" in " ".join(words)
            if not is_echo and any(is_noun(w) and len(w) > 2 and w not in _VAGUE for w in words):
                phrase = " ".join(quoted(self._marked, self._tokens[span]) for span in spans)
                return self._without_symbol(at, start, end) or _VALUE.sub("", phrase)
        return None

    def _without_symbol(self, at: int, start: int, end: int) -> str | None:
        """Turn round "h layers" and "keys of dimension d", which hold the symbol itself."""
        if start == at:
            return f"the number of {quoted(self._marked, self._tokens[at + 1 : end])}"
        if end == at + 1 and self._words[at - 1 : at] in _MEASURES and start < at - 2:
            owner = quoted(self._marked, self._tokens[start : at - 2])
            return f"the {self._words[at - 1]} of {owner}"
        return None

    def announced(self) -> str | None:
        """The loss of "The loss is defined as", which a display then completes."""
        end = len(self._words)
        while end and self._words[end - 1] in (":", ","):
            end -= 1
        span = self._named_before(end, has_value=True)
        if not span and "according" in self._words[-6:] and self._word(2) == "the":
            span = (
                2,
                next(
                    n
                    for n in range(3, len(self._words))
                    if not is_content(self._words[n]) or n == end - 1
                ),
            )
        return quoted(self._marked, self._tokens[slice(*span)]) if span else None

    def _candidates(self, at: int, first: int, last: int, rest: str) -> Iterator[tuple[int, int]]:
        """Spans of tokens, the surest first."""
        beside = self._beside(first, last)
        is_subject = self._word(first - 1) not in PREPOSITIONS - {"with"}
        spans = [
            self._denoted(last)
            if is_subject and not (beside and self._is_object(beside[0]))
            else None,
            self._packed(beside) if beside else None,
            beside,
            self._predicate(first, last) if is_subject else None,
            self._named_before(first, has_value=rest.lstrip()[:1] == "="),
            self._counted(at, rest) if first == last else None,
        ]
        yield from filter(None, spans)

    def _is_object(self, start: int) -> bool:
        return self._word(start - 1) in PREPOSITIONS

    def _denoted(self, last: int) -> tuple[int, int] | None:
        start = self._following(last + 1, _DENOTES)
        if start is None or self._word(start) in ("that", "how", "whether", "if", "$"):
            return None
        return start, self._end_of_phrase(start)

    def _predicate(self, first: int, last: int) -> tuple[int, int] | None:
        """Read "x is the input", "x: the input", "x, the input," and "x controls the speed"."""
        before, after = self._word(first - 1), self._word(last + 1)
        is_gloss = before in _OPENS_GLOSS
        if (
            before in ("and", ",")
            and not _OPENS_LEGEND & {*self._words[:first]} - {"$"}
            and self._words[0] != "$"
        ):
            is_gloss = after != "is" or self._word(last + 2) == "the"
        start = self._following(last + 1, _IS)
        if after == "as" and before not in ("denote", "define", "write"):
            start = None
        if start is None and is_gloss:
            is_aside = after == "," and self._word(last + 2) in ARTICLES and before == "where"
            if (after == ":" and not before) or is_aside:
                start = last + 2
            elif after in ARTICLES and before in ("and", "with", ",", "where"):
                start = last + 1
            elif self._following(last + 1, _DOES):
                return last + 1, self._end_of_phrase(last + 2)
        if start is None:
            return None
        end = self._end_of_phrase(start)
        opening = self._word(start)
        if opening in DETERMINERS:
            if not is_gloss and opening != "the" and first:
                return None  # "Thus x is a multiple of y" is a finding, and no definition.
            return (start, end) if self._word(start + 1) not in ("same", "only") else None
        head = next((n for n in range(start, end) if not is_content(self._words[n])), end)
        is_phrase = head > start and is_noun(self._words[head - 1])
        return (start, end) if is_gloss and is_phrase else None

    def _beside(self, first: int, last: int) -> tuple[int, int] | None:
        """Read "the weight matrix W", "the weight matrix (W)" and "the weight matrix, W,"."""
        end, marks = first, (self._word(first - 1), self._word(last + 1))
        if marks in (("(", ")"), (",", ","), (",", ".")) and self._word(last + 2) not in ARTICLES:
            end -= 1
        elif (
            marks[1].endswith("s") and is_noun(marks[1]) and marks[1].removesuffix("s") not in VERBS
        ) and (
            marks[1] not in ("maps", "outputs", "controls", "measures")
            and self._word(last + 2) not in DETERMINERS
        ):
            return None  # In "uses N layers" the symbol counts what follows it.
        start = phrase_before(self._tokens, end)
        if start is None or self._word(start - 1) == "such" or len(self._words[end - 1]) < 3:
            return None
        if end == 1 and first == 2:  # In "Now, x" the first word is no name.
            return None
        follows_of = self._word(start - 1) == "of" and self._word(start) not in ARTICLES
        if follows_of and self._word(start - 2).removesuffix("s") in _COLLECTIVES:
            start = phrase_before(self._tokens, start - 1) or start - 2
        if self._word(start - 1) == "of" and self._words[start:end] in _MEASURES and first == last:
            owner = phrase_before(self._tokens, start - 1)  # "keys of dimension d"
            return (start, end) if owner is None else (owner, last + 1)
        return start, end

    def _packed(self, container: tuple[int, int]) -> tuple[int, int] | None:
        """In "the keys are packed into a matrix K", K is the keys."""
        verbs = [
            n for n in range(max(container[0] - 3, 0), container[0]) if self._words[n] in _PACKED
        ]
        if not verbs or self._word(container[0] - 1) not in ("into", "in", "as"):
            return None
        end = verbs[0]
        while end and not is_noun(self._words[end - 1]) and verbs[0] - end < 4:
            end -= 1
        start = phrase_before(self._tokens, end)
        if start is not None and self._word(start - 1) in ("and", "of"):
            wider = phrase_before(self._tokens, start - 1)
            start = start if wider is None else wider
        return None if start is None else (start, end)

    def _named_before(self, first: int, has_value: bool) -> tuple[int, int] | None:
        """Read "we denote the input by x" and "the input is denoted by x"."""
        if self._word(first - 1) in ("as", "by", "follows"):
            for verb in range(first - 3, max(first - 2 * MOST_WORDS, -1), -1):
                if self._words[verb] in _NAMES and (
                    has_value or self._words[verb][:3] not in ("com", "cal")
                ):
                    return self._object_of(verb, first)
        for end in range(max(first - 7, 1), first):
            between = " ".join(self._words[end:first])
            is_computed = re.search("given|computed|calculated|obtained", between)
            if (_NAMED_AFTER.fullmatch(between) and (has_value or not is_computed)) or (
                between == "is" and has_value
            ):
                return self._subject_before(end)
        return None

    def _object_of(self, verb: int, first: int) -> tuple[int, int] | None:
        """In "denote the depth as L and the width as H", each has its own."""
        joints = [n for n in range(verb, first - 2) if self._words[n] in ("as", "by")]
        start = joints[-1] + 2 if joints else verb + 1
        while self._word(start) in (",", "and", "to"):
            start += 1
        joint = first - 2 if self._word(first - 1) == "follows" else first - 1
        end = min(self._end_of_phrase(start), joint)
        is_phrase = self._word(start) in DETERMINERS or is_content(self._word(start))
        is_named = "$" in self._words[start + 1 : start + 4] and self._word(first - 1) == "by"
        return (start, end) if is_phrase and start < end and not is_named else None

    def _counted(self, at: int, rest: str) -> tuple[int, int] | None:
        """Read "a batch of N examples"."""
        is_part = self._word(at - 1) in _BEFORE_COUNT or self._word(at - 2) == "$"
        if not (re.fullmatch(r" ?= ?[\d,]+", rest) or (is_part and not rest)):
            return None
        for end in range(at + 1, at + 4):
            word = self._word(end)
            if not is_content(word) or (word in VERBS and word.endswith("s")):
                break
            is_plural = (
                word.endswith("s") and not word.endswith(("ss", "us", "is")) and word != "values"
            )
            if is_plural and is_noun(word) and self._word(end + 1) not in DETERMINERS:
                return at, end + 1
        return None
