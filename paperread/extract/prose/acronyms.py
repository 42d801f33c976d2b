"""Finds the acronyms that a paper spells out.

As in Schwartz and Hearst's method (2003), the letters of the short form must occur in order in
the words beside it. Here every alignment is scored, and initials count for most.
"""

import re
from collections.abc import Iterator
from functools import cache

from paperread.extract.prose.sentences import Sentence
from paperread.model.outline import Acronym

_SHORT = r"(?:[A-Za-z\d][A-Za-z\d&/+-]{1,13}|(?:[A-Za-z]\.){2,5})"
_IN_BRACKETS = re.compile(
    rf"\((?:(?:or|i\.e\.,?|aka|abbreviated(?: as)?"
    r"|denoted(?: as| by)?|hereafter|henceforth|called) )?"
    rf"(?:[A-Z][a-z]+[A-Z]* )?[“\"]?({_SHORT})[”\"]?"
    r"(?: for short| hereafter| v[\d.]+)?(?:\)|[,;] | \[)"
)
_AFTER_COMMA = re.compile(
    rf",? (?:or|abbreviated(?: as)?|dubbed|referred to as) ({_SHORT})(?=[ ,.])"
)
_SHORT_FIRST = re.compile(
    rf"(?<![\w-])({_SHORT})(?: \(([^()]{{6,90}})\)"
    rf"|(?:, which| \(which)?,? (?:stands for|is short for|short for) ([^,.;()]{{6,90}}))"
)
_CITATION = re.compile(r" ?(?:\[[\d, –-]+\]|\([^()]*\b(?:19|20)\d\d[a-z]?\))$")
_WORD = re.compile(r"[^\W_]+(?:[’']s)?")
_SMALL_WORDS = frozenset(
    "a an the of for and or in on to with from by at as via is are we our that this".split()
)
_NEVER_INSIDE = frozenset("is are we our that this which was were be has have it can".split())
_ORDINALS = dict(
    zip(
        "123456",
        ("first one", "second two", "third three", "fourth four", "fifth five", "sixth six"),
        strict=True,
    )
)
ROMAN = re.compile(r"[IVX]+")


def find_acronyms(sentences: list[Sentence]) -> list[Acronym]:
    found: dict[str, tuple[float, Acronym]] = {}
    for before, sentence in zip([None, *sentences], sentences, strict=False):
        label = before.text if before and before.kind == "label" else ""
        for short, long, cost in _pairs(sentence.text, label.rstrip(".:")):
            plural = len(short) > 4 and short[-1] == long[-1] == "s"
            short = short[:-1] if plural else singular(short)
            if sentence.text.isupper() and any(short == known.upper() for known in found):
                continue  # a heading in capitals
            # The first definition stands, unless a later one fits the letters much better.
            if short not in found or cost < found[short][0] - 1:
                found[short] = cost, Acronym(short, long, "paper", sentence.page, sentence.section)
    return [acronym for _, acronym in found.values()]


def singular(short: str) -> str:
    return short[:-1] if re.search(r"[A-Z\d]s$", short) and len(short) > 2 else short


def _is_short_form(word: str) -> bool:
    capitals = sum(map(str.isupper, word))
    if ROMAN.fullmatch(word) and word not in ("VI", "IV"):
        return False
    dotted = word.endswith(".") and word not in ("i.e.", "e.g.")
    return capitals >= 2 or dotted or (capitals == 1 and not word[1:].islower() and len(word) < 5)


def _pairs(text: str, label: str) -> Iterator[tuple[str, str, float]]:
    if "(" in text or " or " in text or "short" in text or "stands" in text or " as " in text:
        for pattern, most in ((_IN_BRACKETS, 9.0), (_AFTER_COMMA, 0.3)):
            for found in pattern.finditer(text):
                before = _CITATION.sub(
                    "", text[max(found.start() - 200, 0) : found.start()].rstrip()
                )
                before = re.split(r"[,;:()\[\]=]| — |—", before.rstrip('”"’ '))[-1]
                if (
                    _is_short_form(found[1])
                    and (fit := _ending(found[1], before))
                    and fit[1] <= most
                ):
                    yield found[1], *fit
        for found in _SHORT_FIRST.finditer(text):
            inside = re.split(r"[,;\[]", found[2] or found[3])[0].strip(' “”"')
            fit = _ending(found[1], inside) if _is_short_form(found[1]) else None
            if fit and len(inside) - len(fit[0]) < 5:
                yield found[1], *fit
    if re.fullmatch(_SHORT, label) and _is_short_form(label):
        # A glossary entry: "QQP  Quora Question Pairs is a …".
        name = re.match(r"(?:The )?((?:[A-Z][\w-]* (?:of |for |and )?){2,8})", text)
        if name and (fit := _ending(re.sub(r"-\d$", "", label), name[1].strip())):
            yield label, *fit


def _ending(short: str, text: str) -> tuple[str, float] | None:
    """The last words of `text`, if they spell out `short`, and how loosely they do."""
    letters = [c for c in singular(short) if c.isalnum()]
    spans = list(_WORD.finditer(text))[-(2 * len(letters) + 3) :]
    best: tuple[str, float] | None = None
    for start in range(len(spans) - 1, -1, -1):
        words = tuple(span[0] for span in spans[start:])
        if words[0].lower() in _NEVER_INSIDE:
            break
        if words[0].lower() in _SMALL_WORDS and text[spans[start].end() :][:1] != "-":
            continue
        cost = _cost("".join(letters), words)
        # "Quantum Fourier transform operations (QFT)" has a word too many.
        spare = (
            len(words) > 2
            and words[-1].islower()
            and words[-2].lower() not in _SMALL_WORDS
            and _cost("".join(letters), words[:-1]) < cost - 1.2
            and text[spans[-1].start() - 1] == " "
        )
        begin = text.rfind(" ", 0, spans[start].start()) + 1
        long = text[begin : spans[-2].end() if spare else None].strip(' “”"‘')
        if long.count("-") > 2 and cost == 0:
            long = text[spans[start].start() :]
        distinct = len(long) > len(short) + 2 and not re.search(
            rf"\b{re.escape(singular(short))}\b", long
        )
        distinct = distinct and not re.search(r"et al|www|http|\.\w+/", long)
        if distinct and cost <= 1.3 + 0.3 * len(letters) and (not best or cost < best[1]):
            best = re.sub('[“”"]', "", long), cost
    return best


def _price_of_skipping(words: tuple[str, ...], index: int, letters_left: str) -> float:
    if not letters_left:
        return 0.8 if words[0][0].isupper() and words[index].islower() else 1.3
    if words[index].lower() in _SMALL_WORDS:
        return 0.1
    # Authors capitalise the words that give the letters.
    return (
        0.5 if words[index].islower() and words[0][0].isupper() and words[-1][0].isupper() else 0.9
    )


def _cost(letters: str, words: tuple[str, ...]) -> float:
    """The cheapest way to take the letters from the words in order, beginning with the first."""

    @cache
    def rest(taken: int, index: int) -> float:
        if index == len(words):
            return 0.0 if taken == len(letters) else 99.0
        word = words[index].lower()
        options = [99.0]
        if index:
            options.append(
                rest(taken, index + 1) + _price_of_skipping(words, index, letters[taken:])
            )
        if taken == len(letters):
            return min(options)
        letter = letters[taken].lower()
        if letter in "23456789" and taken:
            # "P3" and "W3C" repeat a letter.
            repeats = [w for w in words[:index] if w[0].lower() == letters[taken - 1].lower()]
            if len(repeats) == int(letter) - 1 and word[0] == letters[taken - 1].lower():
                options.append(rest(taken + 1, index + 1) - 0.9 * (len(repeats) - 1))
        spoken = word in _ORDINALS.get(letter, "").split() or (letter, word) in (
            ("2", "to"),
            ("4", "for"),
        )
        if spoken or (letter == "x" and word.startswith(("ex", "cross"))):
            options.append(rest(taken + 1, index + 1))
        if word[0] == letter:
            count, position, price = 1, 0, 0.0
            while position >= 0:
                options.append(price + rest(taken + count, index + 1))
                if taken + count == len(letters):
                    break
                following = letters[taken + count]
                position = word.find(following.lower(), position + 1)
                same_case = position >= 0 and words[index][position : position + 1] == following
                price += 0.1 if same_case and not letters.islower() else 0.6
                count += 1
        return min(options)

    return max(rest(0, 0), 0.0)
