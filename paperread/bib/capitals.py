"""Decides which words of a title must keep their capitals when a style lowers the rest.

In doubt a word is kept: a needless capital is a blemish, but "markov" is a mistake.
"""

import re
from functools import cache, lru_cache

from paperread.resources import shipped_templates

_WORD = re.compile(r"[^\W\d_]+")
_MID_SENTENCE = re.compile(r"[A-Z](?<=[a-z,] .)[a-z]+(?:[ -][A-Z][a-z]+)*\b(?! ?\()(?![ -][A-Z])")
_ENDINGS = re.compile(r"(?:ies|es|s|ed|ing|ly|er|est|e|y)$")
# Endings that ordinary words have and names do not.
_ORDINARY = re.compile(
    r"..(?:[st]ions?|ments?|ness|it(?:y|ies)|ives?|[ai]bles?|ous|ful|less|ically|ical|ics?|isms?|"
    r"i[sz](?:e[ds]?|ing)|at(?:ed|ing|ors?)|[ae]nc(?:es?|y)|olog(?:y|ies)|ures?|ally)$"
)


class Capitals:
    """Called with a word and the text before it; true if the word needs braces."""

    def __init__(self, title: str, abstract: str | None = None) -> None:
        self._abstract = abstract or ""
        self._named: set[str] | None = None
        long_words = [word for word in _WORD.findall(title)[1:] if len(word) > 4]
        lower = sum(word.islower() for word in long_words)
        self._sentence_case = 2 * lower >= len(long_words) > 0

    def __call__(self, word: str, before: str) -> bool:
        if word == word.lower():
            return False
        if word[1:] != word[1:].lower():
            return True
        if not before:  # every style keeps the title's first letter
            return False
        if word == "A":
            return not before.endswith(": ")
        starts_sentence = before.rstrip()[-1:] in (".", "?", "!") or not _WORD.search(before)
        if len(word) == 1 or starts_sentence or not word[:1].isascii():
            return True
        if before.endswith(": "):  # BibTeX keeps this one, but biblatex may not
            return self.is_name(word)
        return self._sentence_case or self.is_name(word)

    def is_certain(self, word: str, before: str) -> bool:
        """As a call, but a doubt does not count: for a title whose writer could have braced it."""
        is_listed = _usual(word)[1] or word in self._names_in_abstract()
        return self(word, before) and (self._sentence_case or len(word) == 1 or is_listed)

    def is_name(self, word: str) -> bool:
        word, usual = _usual(word)
        if usual is not None:
            return usual
        written_as_name = word in self._abstract and word in self._names_in_abstract()
        if not written_as_name and _is_ordinary(word):
            return False
        if word.lower() in _small_words():
            return True
        stem, at = _stem(word), -1
        while (at := self._abstract.find(stem, at + 1)) >= 0:
            found = _WORD.match(self._abstract, at)
            if found and not self._abstract[at - 1 : at].isalpha() and _stem(found[0]) == stem:
                return False  # the abstract writes it in lower case
        return True

    def _names_in_abstract(self) -> set[str]:
        if self._named is None:
            self._named = set(_WORD.findall(" ".join(_MID_SENTENCE.findall(self._abstract))))
        return self._named


def is_proper_name(word: str) -> bool:
    """Whether a word is a name wherever it stands, such as Markov or Bayesian."""
    return word in _proper_names()


@lru_cache(maxsize=2**15)
def _usual(word: str) -> tuple[str, bool | None]:
    """Return the word without its 's, and whether it is a name if no context can change that."""
    word = re.sub(r"['’].*", "", word)
    if word in _word_lists()[1] or is_proper_name(word) or not word.isalpha():
        return word, True
    return word, False if word.lower() in _small_words() and word != "Be" else None  # Be stars


@lru_cache(maxsize=2**15)
def _is_ordinary(word: str) -> bool:
    listed = _stem(word) in _word_lists()[0] or word.lower() in _small_words()
    return listed or bool(_ORDINARY.search(word))


@lru_cache(maxsize=2**15)
def _stem(word: str) -> str:
    word = word.lower()
    return _ENDINGS.sub("", word) if len(word) > 4 else word.removesuffix("s").removesuffix("e")


@cache
def _sections() -> dict[str, list[str]]:
    text = (shipped_templates() / "title-words.txt").read_text(encoding="utf-8")
    parts = re.split(r"^\[(\w+)\]$", re.sub(r"#.*", "", text), flags=re.MULTILINE)
    return {name: body.split() for name, body in zip(parts[1::2], parts[2::2], strict=True)}


@cache
def _small_words() -> frozenset[str]:
    return frozenset(_sections()["small"])


@cache
def _word_lists() -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(map(_stem, _sections()["common"])), frozenset(_sections()["names"])


@cache
def _proper_names() -> frozenset[str]:
    return frozenset(_sections()["proper"])
