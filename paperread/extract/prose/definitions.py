"""Finds what one sentence says that its symbols are.

Each method of `_Grammar` reads one construction of English around a list of formulas.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paperread.extract.prose.names import SymbolName, Use
from paperread.extract.prose.phrases import Phrase, Phrases
from paperread.extract.prose.words import (
    ARTICLES,
    AUXILIARIES,
    DEFINITE,
    DETERMINERS,
    NOUNS_OR_VERBS,
    PREPOSITIONS,
    VERBS,
    is_content,
    is_finite_verb,
    is_plural,
    is_surely_noun,
    listed,
    may_be_noun,
    singular,
)
from paperread.model.outline import Clarity

_ARGUMENTS = r"(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?"
# What may follow a symbol in a formula that is about that symbol.
_ABOUT_IT = re.compile(rf"{_ARGUMENTS}(?:$| ?(?:[=∈⊂⊆∼≡≔≜:]|[>≥≤<] ?[\d−]|[≥≤].*…))")
_HAS_VALUE = re.compile(rf"{_ARGUMENTS} ?(?::?=|[≡≔≜])")
_DECLARES = re.compile(rf"{_ARGUMENTS} ?(?::=|[≡≔≜]|∈ ?[ℝℂ])")
_STATED_COUNT = re.compile(r"(?: ?= ?[\d,]+| ?[>≥] ?\d)?")
_RANGE = re.compile(r"^…|[≥≤<>] ?…")
_VALUE = re.compile(r" ?= ?[\d,.]*\d(?=$|[,;)]|\.(?!\d)| [a-z])")  # and not the start of a formula

_ADVERB = r"(?:(?:, )?(?:respectively|here|then|again|now|simply|just|also|will|\w+ly) (?:, )?)?"
_DENOTES = re.compile(
    rf"{_ADVERB}(?:(?:(?:is|are) used )?to )?(?:(?:denot|indicat|signifi)(?:es?|ing)"
    r"|represent(?:s|ing)?|stand(?:s|ing)? for|refers? to|means"
    rf"|(?:is|are) (?:called|known as|referred to as|defined (?:as|to be))) {_ADVERB}"
)
_IS = re.compile(rf"{_ADVERB}(?:is|are|be|being|to be|corresponds? to) {_ADVERB}")
_DOES = re.compile(r"(?:controls|measures|counts|specifies|determines|balances|governs) ")
_NAMES = r"(?:denot(?:e[sd]?|ing)|(?:represent|call)(?:ed)?|writ(?:e|ten)|refer(?:red)? to|labeled)"
_DEFINES = r"(?:(?:defin|comput|calculat|express|formulat|estimat)(?:e|ed)|given|obtained)"
_NAMING_VERB = re.compile(rf"{_NAMES} ")
_DEFINING_VERB = re.compile(rf"(?:{_NAMES}|{_DEFINES}) ")
_PASSIVE = r"(?:, |\( )?(?:which )?(?:(?:is|are|can be|we) )?(?:then |also |thus |\w+ly )?"
_JOINT = r"(?: by| as| with)?(?: follows)?(?: :| ,)?"
_IS_NAMED = re.compile(rf"{_PASSIVE}{_NAMES}{_JOINT}")
_IS_DEFINED = re.compile(
    rf"{_PASSIVE}(?:{_NAMES}|{_DEFINES}){_JOINT}|(?:is|are)(?: then| set to)?(?: :)?"
)
_LONGEST_LINK = 7  # words, as in "can be then written as follows :"

_OPENS_LEGEND = listed("where here let letting with define denote write use")
_OPENS_CLAUSE = _OPENS_LEGEND | {"", ",", ";", ":", "(", "and", "while", "whereas", "that"}
_SUPPOSES = listed("if suppose assume assuming since")
_CONCLUDES = listed("thus hence therefore so because then")
# Nouns that say what sort of thing a symbol is, and want a complement to say which.
_SORTS = listed("matrix matrice vector scalar tensor function operator constant set number")
_COLLECTIVES = listed("number set family sequence list collection batch pair series subset")
_MEASURES = listed("dimension dimensionality size length rank width depth shape order")
_QUANTITIES = listed("loss objective function cost error estimator estimate score probability")
_VAGUE = listed(
    "value choice term form result use work paper case way fact example equation eq. formula"
    " expression relation rule section figure fig. theorem lemma algorithm appendix respect"
    " condition assumption constraint inequality identities problem limit notation definition"
    " property mod modulo cos sin log exp addition contrast practice multiple consequence"
    " computation process procedure"
)
_POINTS_BACK = listed("same only such")
_COMPARES = listed("different other large larger small smaller high higher low lower")


class SentenceGloss(NamedTuple):
    name: SymbolName
    meaning: str | None
    clarity: Clarity
    is_range: bool = False  # it is the first or the last of x_1, …, x_n


def glosses_in(marked: str, uses: list[Use]) -> list[SentenceGloss]:
    """What a sentence says of these uses of symbols in it."""
    return list(_Grammar(marked, uses).glosses()) if uses else []


def name_given_by(lead: str, name: SymbolName) -> str | None:
    """What the sentence that runs into a display calls its left side: "the loss is defined as"."""
    completed = f"{lead.rstrip(' :,')} {name.base} = 0"
    start = completed.rindex(name.base)
    use = Use(name, start, start + len(name.base))
    gloss = next(iter(glosses_in(completed, [use])), None)
    if not gloss or not gloss.meaning or gloss.clarity == Clarity.STATED:
        return gloss.meaning if gloss else None
    # A sentence may end in any noun before a display, so that noun must be one for a quantity.
    words = gloss.meaning.split()
    is_quantity = words[-1] in _QUANTITIES or (
        lead[-1] not in ":," and is_surely_noun(words[-1]) and not words[-1].endswith("er")
    )
    return gloss.meaning if is_quantity and words[0] in DEFINITE | ARTICLES else None


class _Grammar:
    def __init__(self, marked: str, uses: list[Use]) -> None:
        self._phrases = Phrases(marked)
        self._word = self._phrases.word
        self._uses = {use.start: use for use in uses}

    def glosses(self) -> Iterator[SentenceGloss]:
        done = -1
        for at, word in enumerate(self._phrases.words):
            if word == "$" and at > done:
                members = self._phrases.list_from(at)
                done = members[-1]
                yield from self._of_list(members)
            use = self._uses.get(self._phrases.tokens[at].start)
            if use and self._rest(at, use) == "-dimensional":
                yield SentenceGloss(use.name, self._phrases.text([at]), Clarity.HINTED)

    def _of_list(self, members: list[int]) -> Iterator[SentenceGloss]:
        first, last = members[0], members[-1]
        is_range = any(_RANGE.search(self._phrases.written(at)) for at in members)
        count = 1 if is_range else len(members)
        has_value = bool((use := self._subject(first)) and _HAS_VALUE.match(self._rest(first, use)))
        beside = self._apposition(first, last, count)
        if is_range and not beside and is_plural(self._word(first - 1)):
            beside = [] if self._word(first - 1) in VERBS else [[first - 1]]
        stated = self._predicate(first, last, count, beside)
        stated = stated or self._named_before(first, count, has_value)
        for number, at in enumerate(members):
            if not (use := self._subject(at)):
                continue
            if is_range and not self._phrases.written(first).startswith(use.name.base):
                continue  # the n of "i = 1, …, n"
            own = 0 if is_range else number
            said, named = (shares[own] if own < len(shares) else [] for shares in (stated, beside))
            meaning, clarity = self._meaning(at, use, said, named)
            if not meaning and said and any(map(self._is_telling, stated)):  # query, key and value
                meaning, clarity = self._phrases.text(said), Clarity.STATED
            is_spelled_out = self._word(first - 1) == "where" and has_value
            is_legend = self._word(first - 1) == "where" and any(
                self._phrases.after(last + 1, verb) for verb in (_DENOTES, _IS)
            )
            if is_legend and not meaning:  # It still ends what an earlier sentence said.
                yield SentenceGloss(use.name, None, Clarity.STATED, is_range)
            elif meaning or is_spelled_out or _DECLARES.match(self._rest(at, use)):
                yield SentenceGloss(use.name, meaning, clarity, is_range)

    def _meaning(
        self, at: int, use: Use, said: Phrase, named: Phrase
    ) -> tuple[str | None, Clarity]:
        """The words for one symbol, given its predicate and the phrase that stands beside it."""
        phrases = self._phrases
        head = singular(phrases.head(named))
        if self._is_telling(said):
            meaning = _VALUE.sub("", phrases.text(said))
            if head in _SORTS and head not in meaning and named != said:
                meaning = f"{phrases.text(named)}, {meaning}"
            return meaning, Clarity.STATED
        if self._is_telling(named):
            if head in _MEASURES and len(named) == 1:
                return self._measure(named[0]), Clarity.HINTED
            # With no determiner or preposition before it, a word alone may be a verb.
            is_alone = len(named) == 1 and self._word(named[0] - 1) not in PREPOSITIONS
            is_alone = is_alone and (head in NOUNS_OR_VERBS or not is_surely_noun(head))
            return phrases.text(named), Clarity.HINTED if is_alone else Clarity.NAMED
        if counted := self._counted(at, use):
            return f"the number of {phrases.text(counted)}", Clarity.HINTED
        if self._is_telling(subject := self._equated(at, use)):
            return phrases.text(subject), Clarity.HINTED
        return None, Clarity.DECLARED

    def _subject(self, at: int) -> Use | None:
        """The symbol that a formula is about: x in "x ∈ ℝ" and in "x(t)", but not in "x + y"."""
        use = self._uses.get(self._phrases.tokens[at].start)
        return use if use and _ABOUT_IT.match(self._rest(at, use)) else None

    def _rest(self, at: int, use: Use) -> str:
        return self._phrases.marked[use.end : self._phrases.tokens[at].end]

    def _is_telling(self, phrase: Phrase) -> bool:
        """Whether a phrase says what a thing is, as "the same form" does not."""
        if _POINTS_BACK & {self._word(at) for at in phrase[:2]}:
            return False
        words = [word for at in phrase if is_content(word := self._word(at)) and len(word) > 2]
        if words[-1:] == ["values"] or (words[-1:] == ["value"] and len(words) > 1):
            return not _COMPARES & set(words)
        nouns = [word for word in words if may_be_noun(word) or word == self._phrases.head(phrase)]
        return any(singular(noun) not in _VAGUE for noun in nouns)

    def _predicate(self, first: int, last: int, count: int, beside: list[Phrase]) -> list[Phrase]:
        """Read "x denotes the input", "where x is the input" and "x controls the speed"."""
        phrases = self._phrases
        opening = beside[0][0] if beside else first
        before = self._word(opening - 1)
        if before in ("by", "with") and self._word(first - 2) == "denote":
            return phrases.shares(phrases.starting_at(last + 1, count), count)
        if before in PREPOSITIONS - {"with"}:
            return []  # "The size of x is the width" is not about x.
        is_legend = before in _OPENS_CLAUSE and bool(_OPENS_LEGEND & set(phrases.words[:opening]))
        if start := phrases.after(last + 1, _DENOTES):
            return phrases.shares(phrases.starting_at(start, count, runs_on=True), count)
        if before in _CONCLUDES or (beside and not is_legend):
            return []
        if phrases.after(last + 1, _DOES) and before in _OPENS_CLAUSE and not beside:
            return [[last + 1, *phrases.starting_at(last + 2)]]
        start = phrases.after(last + 1, _IS) or self._without_verb(first, last)
        if not start:
            return []
        phrase = phrases.starting_at(start, count, runs_on=True)
        shares = phrases.shares(phrase, count)
        word = self._word(start)
        # Outside a legend, "x is a multiple of y" is a finding.
        is_definition = is_legend or word in DEFINITE or before in ("", "both", ",")
        is_definition = is_definition or (word in ARTICLES and before in _SUPPOSES)
        is_passive = word in VERBS or word.endswith(("ed", "ly")) or word == "set"
        is_noun_phrase = word in DETERMINERS or (
            is_surely_noun(phrases.head(shares[-1] if shares else []))
            and not (is_passive and not is_content(self._word(start + 1)))
        )
        return shares if is_definition and is_noun_phrase else []

    def _without_verb(self, first: int, last: int) -> int | None:
        """Where the phrase starts in "and y the output", "x: the input" and "write x for it"."""
        before, after = self._word(first - 1), self._word(last + 1)
        earlier = set(self._phrases.words[:first])
        is_later_gloss = before in (",", "and")
        if after in DETERMINERS and (before == "with" or is_later_gloss):
            has_verb = before == "with" or earlier & listed("is are be denote denotes with")
            return last + 1 if has_verb else None
        verbs = {"for": {"write", "use"}, "as": {"denote", "define", "write"}}.get(after, set())
        if before in verbs or (is_later_gloss and earlier & verbs):
            return last + 2 if self._word(last + 2) in ARTICLES else None
        is_aside = after == "," and self._word(last + 2) == "the" and before == "where"
        is_aside = is_aside and "=" not in self._phrases.written(first)
        return last + 2 if is_aside or (after == ":" and not before) else None

    def _apposition(self, first: int, last: int, count: int) -> list[Phrase]:
        """Read "the weight matrix W", "the weight matrix (W)" and "two weights, V and W,"."""
        phrases = self._phrases
        before, after = self._word(first - 1), self._word(last + 1)
        is_set_off = (before, after) == ("(", ")") or (
            before == "," and after in (",", ".") and self._word(last + 2) != "$"
        )
        phrase = phrases.ending_at(first - is_set_off)
        if not phrase:
            return []
        if self._modifies_next(last):  # "the weights A and n nodes" names the first alone
            is_counted = first != last and is_plural(self._word(last + 1))
            return [phrase] if is_counted and self._word(phrase[0]) in DEFINITE else []
        if before == "," and self._word(phrase[0] - 1) in PREPOSITIONS and phrase[0] <= 1:
            return []  # In "For this task, x, …" the comma only ends the opening.
        head, edge = phrases.head(phrase), phrase[0] - 1
        if count == 2 and self._word(edge) == "and" and self._word(phrase[0]) not in DETERMINERS:
            if other := phrases.ending_at(edge):
                return phrases.shares([*other, edge, *phrase], count)
            if is_content(self._word(edge - 1)) and self._word(edge - 2) in ARTICLES:
                return phrases.shares([edge - 2, edge - 1, edge, *phrase], count)
        if self._word(edge) == "of":
            owner = singular(self._word(edge - 1))
            is_bare = self._word(phrase[0]) not in DETERMINERS
            if owner in _COLLECTIVES and is_bare and is_plural(head) and first == last:
                phrase = [*(phrases.ending_at(edge) or [edge - 1]), edge, *phrase]
            elif is_set_off and (wider := phrases.ending_at(edge)):
                # In "p is the likelihood of the data, D,", the whole phrase is p's.
                is_taken = (
                    self._word(wider[0] - 2) == "$"
                    and self._word(wider[0] - 1) in VERBS | AUXILIARIES
                )
                phrase = phrase if is_taken else [*wider, edge, *phrase]
            elif owner in _MEASURES:
                return []  # In "the size of the batch b", b may be either.
        is_unspecific = (
            singular(head) in _SORTS | _MEASURES and self._word(phrase[-2:][0]) in ARTICLES
        )
        if after == "of" and is_unspecific:
            phrase += phrases.starting_at(last + 1)
        if packed := self._packed(phrase):
            return phrases.shares(packed, count) if count > 1 else [packed]
        return [phrase] * (count if is_plural(head) else 1)

    def _packed(self, container: Phrase) -> Phrase:
        """In "the keys are stacked into a matrix K", K is the keys."""
        words, end = self._phrases.words, container[0] - 1
        if self._word(end) not in ("into", "in") or "matri" not in self._word(container[-1]):
            return []
        end -= 1 + (self._word(end - 1) == "together")
        if self._word(end) not in ("packed", "stacked", "collected", "gathered", "arranged"):
            return []
        while end and (
            words[end - 1] in ("are", "also", "then", ",") or words[end - 1][-2:] == "ly"
        ):
            end -= 1
        contents = self._phrases.ending_at(end)
        if contents and self._word(contents[0] - 1) == "and":
            wider = self._phrases.ending_at(contents[0] - 1)
            return [*wider, contents[0] - 1, *contents] if wider else contents
        return contents

    def _modifies_next(self, at: int) -> bool:
        """Whether a formula belongs to the noun after it, as in "the usual L loss"."""
        word, following = self._word(at + 1), self._word(at + 2)
        if word and self._phrases.written(at + 1).istitle():
            return False  # a cited name, or the sentence after a display
        can_be_verb = singular(word) in NOUNS_OR_VERBS or not is_surely_noun(word)
        has_object = is_plural(following) or following == "$"
        if is_plural(word) and (can_be_verb or has_object):
            return may_be_noun(word) and following in (",", ".", "", "of", "and", "in")
        is_verb = following in ARTICLES or (
            word in NOUNS_OR_VERBS and following in DETERMINERS | PREPOSITIONS
        )
        return is_surely_noun(word) and not is_verb

    def _measure(self, at: int) -> str:
        """Turn round "keys of dimension d"."""
        phrases = self._phrases
        owner = phrases.ending_at(at - 1) if self._word(at - 1) == "of" else []
        return f"the {self._word(at)} of {phrases.text(owner)}" if owner else phrases.text([at])

    def _named_before(self, first: int, count: int, has_value: bool) -> list[Phrase]:
        """Read "we denote the input by x" and "the input is denoted by x".

        "Is given by" and "we compute it as" name a symbol only where a formula then defines it.
        """
        phrases = self._phrases
        link = _IS_DEFINED if has_value else _IS_NAMED
        for end in range(max(first - _LONGEST_LINK, 1), first):
            words = phrases.words[end:first]
            is_command = "we" not in words and any(map(is_finite_verb, set(words) - AUXILIARIES))
            if link.fullmatch(" ".join(words)) and not is_command:
                is_aside = self._word(end) not in ("is", "are", "can")
                phrase = phrases.subject_before(end) or (phrases.ending_at(end) if is_aside else [])
                return phrases.shares(phrase, count) if phrase else []
        joint = first - 1
        while self._word(joint) in (":", ",", "follows"):
            joint -= 1
        if self._word(joint) not in ("as", "by"):
            return []
        verb = _DEFINING_VERB if has_value else _NAMING_VERB
        for at in range(joint - 1, -1, -1):
            # The later members of "denote the depth as L and the width as H" follow the earlier.
            is_later = phrases.words[at : at + 2] in (["as", "$"], ["by", "$"])
            is_later = is_later and any(phrases.after(n, verb) for n in range(at))
            if start := at + 2 if is_later else phrases.after(at, verb):
                while self._word(start) in (",", "and"):
                    start += 1
                phrase = [n for n in phrases.starting_at(start, count) if n < joint]
                is_named = (
                    bool(phrase) and self._word(phrase[-1]) == "$" and len(phrase) < _LONGEST_LINK
                )
                if is_named and self._word(phrase[-2:][0]) not in PREPOSITIONS:
                    return []  # "We represent the box b as x" is about b.
                return phrases.shares(phrase, count) if phrases.head(phrase) else []
            if is_finite_verb(self._word(at)):
                break
        return []

    def _equated(self, at: int, use: Use) -> Phrase:
        """Read "the drag coefficient is b" and "a step of h = 0.1"."""
        if self._word(at - 1) == "of" and _VALUE.fullmatch(self._rest(at, use)):
            owner = self._phrases.ending_at(at - 1)
            is_amount = self._word(at - 2) not in _COLLECTIVES and self._word(at - 2) != "values"
            return owner if is_amount else []
        is_last = not self._rest(at, use) and self._word(at + 1) in (".", ",", "and")
        subject = self._phrases.subject_before(at - 1) if self._word(at - 1) == "is" else []
        return subject if is_last and subject and self._word(subject[0]) in DEFINITE else []

    def _counted(self, at: int, use: Use) -> Phrase:
        """The layers of "a stack of N identical layers"."""
        before, rest = self._word(at - 1), self._rest(at, use)
        is_object = before in PREPOSITIONS | VERBS | DETERMINERS | {"has", "have", "are", "and"}
        if not _STATED_COUNT.fullmatch(rest) or not (is_object or rest or is_plural(before)):
            return []
        if before == "and" and self._word(at - 2) == "$":
            return []
        end = at + 1
        while is_content(word := self._word(end)) and not is_finite_verb(word):
            end += 1
            if is_plural(word):
                # In "and f maps x to y" the plural is a verb.
                has_object = self._word(end) in DETERMINERS or (self._word(end), before) == (
                    "$",
                    "and",
                )
                is_verb = has_object and (
                    singular(word) in NOUNS_OR_VERBS or not is_surely_noun(word)
                )
                is_count = may_be_noun(word) and word != "values" and before not in ("a", "an")
                return list(range(at + 1, end)) if is_count and not is_verb else []
        return []
