"""Turns what a person types into FTS5's expressions.

Only folded words reach FTS5, and always in quotes, so nothing that is typed is an operator.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import product
from math import prod

from paperread.errors import UsageError
from paperread.library.spelling import fold

NEAR_WORDS = 20  # that may stand between the words of one passage
_MOST_WORDS = 64
_MOST_CHOICES = 1024  # of one alternative for each term
_SHORTEST_PART = 3  # letters, of a word's beginning or of one half of a compound
_LONGEST_COMPOUND = 24  # letters
_PIECE = re.compile(r'["“„][^"“”„]*["“”]|\S+')
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b", re.IGNORECASE)
_QUESTION = re.compile(r"(?:what|how) do(?:es)? (.+) (?:mean|work|stand for)\W*", re.IGNORECASE)
_STOP_WORDS = frozenset(
    """what whats which who when where why how is are was were be been do does did can could should
    would has have had a an the this that these those it its i me my we our you your of in on at
    to for from by with about as into between than and or vs versus there""".split()
)


class Query:
    """A term is a word, a hyphenated word or a quoted phrase. OR gives it alternatives."""

    def __init__(self, typed: str) -> None:
        typed = unicodedata.normalize("NFC", " ".join(typed.split()))
        typed = question[1] if (question := _QUESTION.fullmatch(typed)) else typed
        pieces = [piece for piece in _PIECE.findall(typed) if _words(piece)][:_MOST_WORDS]
        needed = [n for n, piece in enumerate(pieces) if not _is_stop_word(piece, typed)]
        needed = needed or list(range(len(pieces)))
        self.terms: list[list[str]] = []
        for before, n in zip([0, *needed], needed, strict=False):
            if not self.terms or "or" not in map(str.lower, pieces[before + 1 : n]):
                self.terms.append([])
            self.terms[-1] += _spellings(pieces[n])
        runs = [pieces, pieces[needed[0] : needed[-1] + 1]] if len(self.terms) > 1 else []
        if needed == [0] and len(pieces) > 1:  # "vitamin a", but not "what is dropout"
            runs = [pieces]
        self._phrases = [_phrase(_words(" ".join(run)).split()) for run in runs]

    def closest_first(self) -> list[str]:
        """The words side by side, then anywhere, then also with "finetuning" as "fine-tuning"."""
        every = self._joined(" AND ", _whole)
        return list(dict.fromkeys([*self._phrases, every, self._joined(" AND ", _or_in_halves)]))

    def beginnings(self) -> str:
        return self._joined(" AND ", _as_beginning)

    def any_term(self, as_beginnings: bool) -> str:
        return self._joined(" OR ", _as_beginning if as_beginnings else _or_in_halves)

    def near(self, as_beginnings: bool) -> str:
        """NEAR takes no alternatives, so there is one for each choice among them."""
        for written in (_as_beginning,) if as_beginnings else (_or_in_halves, _whole):
            terms = [[one for words in term for one in written(words)] for term in self.terms]
            if prod(map(len, terms)) <= _MOST_CHOICES:
                choices = map(" ".join, product(*terms))
                return " OR ".join(f"NEAR({choice}, {NEAR_WORDS})" for choice in choices)
        raise UsageError("These words can be combined in too many ways. Give fewer.")

    def _joined(self, operator: str, written: Callable[[str], Iterable[str]]) -> str:
        terms = (
            " OR ".join(one for words in term for one in written(words)) for term in self.terms
        )
        return operator.join(f"({term})" for term in terms)


def _words(text: str) -> str:
    return " ".join(_WORD.findall(fold(text))[:_MOST_WORDS])


def _is_stop_word(piece: str, typed: str) -> bool:
    """Quotes keep one, and so do the capitals of a name such as WHO."""
    word = _POSSESSIVE.sub("", piece).strip("?!.,;:()")
    is_name = len(word) > 1 and word.isupper() and word not in ("OR", "AND") and not typed.isupper()
    return word.lower() in _STOP_WORDS and not is_name


def _spellings(piece: str) -> list[str]:
    """A PDF has d_k as "dk", and pre-training is also written as one word."""
    words = _words(piece if " " in piece else _POSSESSIVE.sub("", piece))
    return list(dict.fromkeys([words, words.replace(" ", "")]))


def _quoted(words: str) -> str:
    return f'"{words}"'


def _whole(words: str) -> list[str]:
    return [_quoted(words)]


def _as_beginning(words: str) -> list[str]:
    return [_quoted(words) + ("*" if len(words.split()[-1]) >= _SHORTEST_PART else "")]


def _or_in_halves(words: str) -> list[str]:
    return [_quoted(form) for form in (words, *_in_halves(words))]


def _phrase(words: list[str]) -> str:
    """These words side by side, of which one may be written as two."""
    forms = [words]
    for n, word in enumerate(words):
        forms += ([*words[:n], halves, *words[n + 1 :]] for halves in _in_halves(word))
    return " OR ".join(_quoted(" ".join(form)) for form in forms)


def _in_halves(word: str) -> list[str]:
    is_one_word = word.isalnum() and len(word) <= _LONGEST_COMPOUND
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if is_one_word else ()
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    return [" ".join(pair) for pair in halves if _STOP_WORDS.isdisjoint(pair)]
