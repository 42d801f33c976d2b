"""Splits a sentence into words and formulas, and finds its noun phrases without a tagger.

English has few function words and papers use few verbs, so a noun phrase is what lies between.
"""

import re
from typing import NamedTuple

from paperread.model.notation import END, SUB, SUP, VARIABLE, plain_unicode

ARTICLES = frozenset(("the", "a", "an"))
DETERMINERS = ARTICLES | frozenset(
    "each every any some our its their this these those all both another two three four "
    "such".split()
)
PREPOSITIONS = frozenset(
    "of according in on at to for from by with without over under between into onto "
    "through across along"
    " among about after before during within via per than as like upon towards toward against"
    " versus vs beyond below above around given using inside outside near".split()
)
# After one of these comes a verb.
_BEFORE_VERB = frozenset(
    "we to can may will would should must could might which that who it they not also then i"
    " first thus further now us".split()
)
_OTHER_FUNCTION_WORDS = frozenset(
    "and or but nor so if when whenever where while whereas whether because since although though"
    " unless until is are was were be been being has have had having do does did here there hence"
    " therefore however never only just even still again always often both either "
    "neither respectively"
    " i.e. e.g. i.e e.g cf. w.r.t. etc one no whose what how note see namely instead otherwise"
    " more most less very too same other fixed large small larger smaller high low higher lower"
    " different arbitrary equal following follows possible eq. equation eqn. section figure fig."
    " table theorem lemma algorithm appendix ref citation case cases way fact terms respect order"
    " example means".split()
)
_MODIFIERS = frozenset(
    "first same other fixed large small larger smaller high low higher lower different arbitrary"
    " equal following possible case order example one".split()
)
_VERB_STEMS = (
    "accept achieve add adjust adopt affect allow appear apply approximate assign assume become"
    " call capture choose combine compare compute concatenate consider consist construct contain"
    " convert correspond calculate decode decrease define denote depend derive describe determine"
    " divide draw employ enable encode encourage ensure evaluate exceed exist expect express"
    " extract feed find fix follow generate get give go hold imply improve include increase"
    " indicate infer initialize initialise introduce involve keep know learn leave let lie make"
    " maximize maximise minimize minimise modify multiply need normalize normalise observe obtain"
    " optimize optimise parameterize perform pick predict prefer produce propose prove provide put"
    " reach recall receive reconstruct recover reduce remain remove replace represent require"
    " retain rewrite satisfy say select send show solve specify substitute subtract suppose take"
    " tend treat train tune use utilize vary want write yield embed contribute enforce leverage"
    " lead allow reveal suggest see lift render maintain insert ignore drop regularize penalize"
).split()
_IRREGULAR = "chosen drawn fed found given gives got held kept known made shown taken written set"
# Nouns too, so they are verbs only where a verb is due.
_EITHER = frozenset(
    "map sample estimate update output input set scale project transform return change control"
    " measure model process pass test sum average weight mask bound limit form cause match".split()
)
_PIECE = re.compile(r"\S+")
_MATHS = re.compile(f"[{VARIABLE}{SUB}{SUP}{END}=∈⊂⊆∼≤≥<>+−×·→←∑∏‖|≈≡≔≜√∗⊙⊗∇∂…]")
_JOINS = re.compile(r"[=∈⊂⊆∼≤≥<>+−×·/→←∑∏≈≡≔≜∗⊙⊗:]")
_CITATION = re.compile(r" ?\[[\d, –-]+\]| \([A-Z][^()]{2,80}\d{4}[a-z]?\)")
_HYPHENED = re.compile(r"-? ?(?:th|st|nd)\b|-[a-z]{2,}|-[A-Z]{2,}")
_LONGEST_PHRASE = 6  # words before the symbol


def _forms(stem: str) -> tuple[str, ...]:
    root = stem.removesuffix("e")
    if stem.endswith("y") and stem[-2] not in "aeo":
        return stem, f"{stem[:-1]}ies", f"{stem[:-1]}ied", f"{stem}ing"
    return stem, f"{stem}s", f"{stem}es", f"{root}ed", f"{root}ing", f"{stem}{stem[-1]}ing"


VERBS = frozenset(form for stem in _VERB_STEMS for form in _forms(stem))
VERBS = (VERBS | frozenset(_IRREGULAR.split())) - {"embedding", "encoding", "set", "calls"}
_FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | _BEFORE_VERB | _OTHER_FUNCTION_WORDS


class Token(NamedTuple):
    text: str  # lower case; "$" for a formula, and "$-" for one with an ending, as in "i-th"
    start: int
    end: int


def tokens_of(marked: str) -> list[Token]:
    """Citations are left out."""
    blanked = _CITATION.sub(lambda found: " " * len(found[0]), marked)
    tokens: list[Token] = []
    for piece in _PIECE.finditer(blanked):
        start, end = piece.span()
        if (
            tokens
            and tokens[-1].text == "$"
            and _goes_on(blanked[tokens[-1].start : tokens[-1].end], piece[0])
        ):
            start = tokens.pop().start
        tokens += _split(blanked, start, end)
    return tokens


def _goes_on(formula: str, piece: str) -> bool:
    is_open = sum(map(formula.count, "([{⟨")) > sum(map(formula.count, ")]}⟩"))
    if re.fullmatch(r"[a-z]{2,}", piece) and piece not in ("log", "exp", "max", "min"):
        return False
    is_joined = bool(_JOINS.match(formula[-1]) or _JOINS.match(piece))
    return is_open or is_joined or (bool(_MATHS.match(piece)) and formula[-1] != ")")


def _split(text: str, start: int, end: int) -> list[Token]:
    """Take the punctuation off both ends of a word or a formula."""

    def surplus(opening: str, closing: str) -> int:
        return text.count(opening, start, end) - text.count(closing, start, end)

    is_maths = bool(_MATHS.search(text, start, end))
    before, after = [], []
    while start < end - 1:
        body = text[start:end]
        is_wrapped = body[0] + body[-1] == "()" and not re.search("[,()]", body[1:-1])
        is_open = is_maths and surplus("(", ")") + surplus("{", "}") + surplus("[", "]") > 0
        is_aside = body[0] == "(" and (not is_maths or is_wrapped or (is_open and body[-1] != ","))
        if (
            body[-1] in ",.;:”"
            and body.lower() not in _FUNCTION_WORDS
            and not (is_open and body[-1] == ",")
        ):
            end -= 1
            after.append(Token(text[end], end, end + 1))
        elif body[0] == "“" or (is_aside and not (is_maths and is_open and _JOINS.search(body))):
            before.append(Token(text[start], start, start + 1))
            start += 1
        elif body[-1] == ")" and surplus("(", ")") + surplus("[", "]") < 0:
            end -= 1
            after.append(Token(")", end, end + 1))
        else:
            break
    word = text[start:end].lower()
    if is_maths:
        word = "$-" if _HYPHENED.search(text, start + 1, end) and not _JOINS.search(word) else "$"
    return [*before, Token(word, start, end), *after[::-1]]


def quoted(marked: str, tokens: list[Token]) -> str:
    """The paper's own words for these tokens, with an opening article in lower case."""
    text = plain_unicode(_CITATION.sub("", marked[tokens[0].start : tokens[-1].end]))
    return text[0].lower() + text[1:] if tokens[0].text in DETERMINERS else text


def is_content(word: str) -> bool:
    """Whether a word can stand in a noun phrase."""
    is_word = word == "$-" or bool(re.search("[a-z]", word))
    is_adverb = word.endswith("ly") and word not in ("family", "anomaly", "assembly")
    return is_word and not is_adverb and (word not in _FUNCTION_WORDS or word in _MODIFIERS)


def is_noun(word: str) -> bool:
    is_participle = word.endswith("ed") and word not in ("speed", "seed")
    is_adjective = re.search("(?<!vari)(?<!observ)able$|ous$|(?<!object)(?<!derivat)ive$", word)
    is_other = (
        word in VERBS
        or word == "$-"
        or (word in _FUNCTION_WORDS and word not in ("example", "order"))
    )
    return is_content(word) and not (is_other or is_participle or is_adjective)


def phrase_before(tokens: list[Token], end: int) -> int | None:
    """Where the noun phrase that ends just before `end` starts, with its article."""
    words = [token.text for token in tokens]
    if end == 0 or not is_noun(words[end - 1]):
        return None
    start = end - 1
    while start and end - start < _LONGEST_PHRASE and is_content(words[start - 1]):
        word = words[start - 1]
        is_modifier = re.search("(ed|ing|en|wn)$", word) or (
            start > 1 and words[start - 2] in ARTICLES
        )
        if word in VERBS and not is_modifier:
            return start
        start -= 1
    edge = words[start - 1] if start else ""
    if edge in DETERMINERS:
        is_acting = end - start > 1 and words[end - 1].removesuffix("s") in _EITHER
        if (
            is_acting
            and words[end - 1].endswith("s")
            and words[end + 1 : end + 2] in (["to"], ["into"])
        ):
            return None  # "the encoder maps x to z"
        return start - 1 if edge in ARTICLES else start
    first = words[start]
    is_due = (
        edge in _BEFORE_VERB
        or edge.endswith("ly")
        or (edge in ("$", "and") and first.removesuffix("s") in _EITHER)
    )
    is_gerund = (
        first.endswith("ing") and (first in VERBS or end - start == 1) and first != "training"
    )
    if (is_due and not (edge == "to" and end - start == 1 and first not in _EITHER)) or is_gerund:
        start += 1
    elif edge in ("is", "are", "was", "were", "be") and end - start == 1:
        return None
    return start if start < end else None
