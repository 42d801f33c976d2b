"""Finds words in a Transcript: those that a reader types, a term's uses, and a kept quotation."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise

from paperread.extract.prose.sentences import split_text
from paperread.model.highlight import Highlight
from paperread.model.notation import skeleton
from paperread.model.text import one_line
from paperread.model.transcript import FORMULA, OMISSION, Transcript, unbroken_runs

# What a keyboard has in place of a printer's sign.
_AS_TYPED = str.maketrans("‐‑‒–—−‘’ʼ′“”„×∗⁄ıłøđ", "------''''\"\"\"x*/ilod")
_JOINERS = r"\-_^"  # may be typed or left out, in "pre-training" and "d_k"
_GAP_AND_SIGN = re.compile(f"([{_JOINERS} ]*)([^ {_JOINERS}])")
_AS_A_VERB = re.compile(r"\b(?:we|us) \||[.,] \| that\b")  # with a bar in the place of "recall"
_NEIGHBOURS = 8  # characters, that tell a verb
_SENTENCE_WORDS = 300  # on each side of a word, hold its sentence


class _Spelling:
    """The whole transcript as one string, with each word spelled in some way."""

    def __init__(self, transcript: Transcript, spell: Callable[[str], str]) -> None:
        spell, words = cache(spell), transcript.words
        ends = ["" if a.stream == b.stream else "\n" for a, b in pairwise([*words, *words[-1:]])]
        parts = [spell(word.text) + end for word, end in zip(words, ends, strict=True)]
        self.text = "".join(parts)
        self.starts = list(accumulate(map(len, parts), initial=0))

    def words_of(self, found: re.Match[str]) -> range:
        first, last = found.start(), found.end() - 1
        return range(bisect_right(self.starts, first) - 1, bisect_right(self.starts, last))


class WordSearch:
    """Each result is a range of the transcript's words, within one stream."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript

    def find(self, typed: str) -> list[range]:
        """Page by page, whatever the case, accents, hyphens and quotation marks."""
        pattern = _pattern(typed)
        matches = re.finditer(pattern, self._typed.text) if pattern else iter(())
        found = dict.fromkeys(map(self._typed.words_of, matches))
        return sorted(found, key=lambda words: self.transcript.words[words[0]].page)

    def uses(self, term: str, page: int) -> Iterator[range]:
        """Of a term or its plural as whole words, and not as a verb."""
        pattern, text = re.compile(rf"(?<![\w-]){_pattern(term)}s?(?![\w-])"), self._typed.text
        for own in unbroken_runs(self.transcript.on_page(page)):
            start, end = self._typed.starts[own.start], self._typed.starts[own.stop]
            for found in pattern.finditer(text, start, end):
                before = text[max(found.start() - _NEIGHBOURS, 0) : found.start()]
                after = text[found.end() : found.end() + _NEIGHBOURS]
                if not _AS_A_VERB.search(f"{before}|{after}"):
                    yield self._typed.words_of(found)

    def locate(self, highlight: Highlight) -> list[int]:
        """Its words, by their letters alone if it was reworded. Of several places, the nearest."""
        if highlight.quote == FORMULA:
            return self._formula_at(highlight)
        if whole := self._place_of(highlight.quote, highlight):
            return list(whole)
        parts = re.split(f"{re.escape(OMISSION)}|{re.escape(FORMULA)}", highlight.quote)
        return [number for part in parts for number in self._place_of(part.strip(), highlight)]

    def order_of(self, page: int, words: Sequence[int]) -> tuple[int, int]:
        """A key that sorts highlights as they are read. One that has no words ends its page."""
        areas = self.transcript.areas_of(words[:1])
        rank = self.transcript.rank_of(areas[0]) if areas else len(self.transcript.words)
        return page, rank

    def sentence_around(self, words: range) -> range:
        every, first = self.transcript.words, words.start
        back = self.transcript.between(first, max(first - _SENTENCE_WORDS, 0))
        ahead = self.transcript.between(first, min(words.stop + _SENTENCE_WORDS, len(every) - 1))
        near = range(back.start, ahead.stop)
        starts = list(accumulate((len(every[number].text) for number in near), initial=0))
        sentences = split_text("".join(every[number].text for number in near))
        breaks = [near.start + bisect_right(starts, start) - 1 for start, _ in sentences]
        breaks += [number + 1 for number in near if every[number].ends_passage]
        return range(
            max((at for at in breaks if at <= first), default=near.start),
            min((at for at in breaks if at >= words.stop), default=near.stop),
        )

    def _formula_at(self, highlight: Highlight) -> list[int]:
        transcript, start = self.transcript, highlight.start or 0
        doubtful = [
            n for n in transcript.on_page(highlight.page) if transcript.words[n].is_doubtful
        ]
        formulas = sorted(
            unbroken_runs(doubtful), key=lambda own: abs(transcript.offset_of(own[0]) - start)
        )
        return list(formulas[0]) if formulas else []

    def _place_of(self, quote: str, highlight: Highlight) -> range:
        transcript = self.transcript
        for spelling, wanted in ((self._typed, _as_typed(quote)), (self._letters, skeleton(quote))):
            matches = re.finditer(re.escape(wanted), spelling.text) if wanted.strip() else iter(())
            places = map(spelling.words_of, matches)
            own = [p for p in places if transcript.words[p.start].touches(highlight.page)]
            whole = [
                words for words in own if skeleton(transcript.text_of(words)) == skeleton(quote)
            ]
            if own:
                start = highlight.start or 0
                return min(whole or own, key=lambda p: abs(transcript.offset_of(p.start) - start))
        return range(0)

    @cached_property
    def _typed(self) -> _Spelling:
        return _Spelling(self.transcript, _as_typed)

    @cached_property
    def _letters(self) -> _Spelling:
        return _Spelling(self.transcript, skeleton)


def _as_typed(text: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_AS_TYPED)


def _pattern(typed: str) -> str:
    text = _as_typed(one_line(typed))
    parts = _GAP_AND_SIGN.findall(text)
    if not parts:
        return re.escape(text)
    rest = (
        _gap(before, gap, sign) + re.escape(sign) for (_, before), (gap, sign) in pairwise(parts)
    )
    return re.escape("".join(parts[0])) + "".join(rest)


def _gap(before: str, typed: str, after: str) -> str:
    """What may stand between two signs. Words and numbers must begin and end as they are typed."""
    pair = before + after
    if not typed and (pair.isalpha() or pair.isdigit()):
        return f"[{_JOINERS}]?" if pair.isalpha() else ""
    is_parted = pair.isdigit() or (pair.isalpha() and typed == " ")
    return f"[{_JOINERS} ]{'+' if is_parted else '*'}"
