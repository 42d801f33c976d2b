"""Searches the full text, and cuts a snippet for each paper that is found."""

import re
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from paperread.library.folding import fold, folded_words, word_spans
from paperread.library.fulltext import Text

MOST_WORDS = 64
_RANK = "bm25(words, 12.0, 8.0, 4.0, 6.0, 1.0)"  # title, authors, abstract, notes, body
_SNIPPET_WORDS = 24
_NEAR_WORDS = 20  # between the words that are looked for, in one passage
_CONTEXT_WORDS = 10

Snippet = tuple[tuple[str, bool], ...]  # pieces, each with whether it matches


@dataclass(frozen=True)
class Hit:
    folder: str
    place: str  # title, authors, abstract, notes or text
    page: int | None  # in the notes, that of a highlight
    snippet: Snippet
    step: str | None = None  # the id of the step that it is in, in the notes
    in_paper: "Hit | None" = None  # beside one in the notes, if the paper has the words too

    @property
    def words(self) -> str:
        """The snippet without its marks."""
        return "".join(text for text, _ in self.snippet)


class _Place(NamedTuple):
    name: str
    words: str
    page: int | None = None
    step: str | None = None


class Query(NamedTuple):
    """Only folded words ever reach FTS5, each in quotes, so nothing typed is an operator."""

    terms: tuple[tuple[str, ...], ...]  # each a word, a "quoted phrase" or a hyphenated-word

    @classmethod
    def parse(cls, text: str) -> "Query":
        pieces = re.findall(r'["“][^"“”]*["”]|\S+', text)
        terms = (tuple(folded_words(piece))[:MOST_WORDS] for piece in pieces)
        return cls(tuple(filter(None, terms))[:MOST_WORDS])

    @property
    def words(self) -> list[str]:
        return [word for term in self.terms for word in term]

    def expressions(self) -> Iterator[str]:
        """The words as one phrase, then all of them anywhere."""
        if len(self.terms) > 1:
            yield _quoted(self.words)
        yield " AND ".join(f"({' OR '.join(_spellings(term))})" for term in self.terms)

    def beginnings(self) -> str:
        terms = (_quoted(term) + ("*" if len(term[-1]) > 2 else "") for term in self.terms)
        return " AND ".join(terms)


def search(
    db: sqlite3.Connection, query: Query, limit: int, among: Collection[str] | None = None
) -> list[Hit]:
    """Return the best papers. Words are taken as beginnings only if no paper has them whole."""

    def best(expression: str) -> dict[str, None]:
        sql = f"""SELECT (SELECT folder FROM texts WHERE number = words.rowid) FROM words
            WHERE words MATCH ? ORDER BY {_RANK} LIMIT ?"""
        rows = db.execute(sql, (expression, limit if among is None else -1))
        return dict.fromkeys(islice((f for (f,) in rows if among is None or f in among), limit))

    folders: dict[str, None] = {}
    for expression in query.expressions():
        if len(folders) < limit:
            folders |= best(expression)
    marker = _Marker(query, by_beginning=not folders)
    found = list(folders or best(query.beginnings()))[:limit]
    return [marker.hit(folder, text) for folder in found if (text := _text_of(db, folder))]


def search_within(db: sqlite3.Connection, query: Query, folder: str) -> list[Hit]:
    """Return every passage of one paper and its notes in which the words stand close together."""
    if not (text := _text_of(db, folder)):
        return []
    places = _in_notes(text) + (_in_pdf(text) or _in_record(text))
    for by_beginning in (False, True):
        marker = _Marker(query, by_beginning)
        hits = [
            Hit(folder, place.name, place.page, snippet, place.step)
            for place in places
            for snippet in marker.passages(place.words)
        ]
        if hits:
            break
    return hits


def _text_of(db: sqlite3.Connection, folder: str) -> Text | None:
    row = db.execute("SELECT fields, pages FROM texts WHERE folder = ?", (folder,)).fetchone()
    return Text.unpack(*row) if row else None


def _in_notes(text: Text) -> list[_Place]:
    return [_Place("notes", own.text, own.page, own.step) for own in text.notes]


def _in_pdf(text: Text) -> list[_Place]:
    return [_Place("text", page, number) for number, page in enumerate(text.pages, 1)]


def _in_record(text: Text) -> list[_Place]:
    return [_Place(name, getattr(text, name)) for name in ("abstract", "title", "authors")]


def _spellings(term: Sequence[str]) -> list[str]:
    """A PDF has d_k as "dk", and pre-training is also written as one word."""
    joined = [_quoted([form]) for form in _forms("".join(term))]
    return [_quoted(term), *joined] if len(term) > 1 else joined


def _quoted(words: Sequence[str]) -> str:
    return '"' + " ".join(words) + '"'


def _forms(word: str) -> list[str]:
    """A word with its plural or its singular."""
    if len(word) < 3 or not word.isalpha():
        return [word]
    if word.endswith("s"):
        singular = word[:-3] + "y" if word.endswith("ies") else word[:-1]
        return [word, singular] if len(word) > 3 else [word]
    return [word, word[:-1] + "ies" if re.search("[^aeiou]y$", word) else word + "s"]


class _Marker:
    def __init__(self, query: Query, by_beginning: bool) -> None:
        words, joined = query.words, {word: "".join(term) for term in query.terms for word in term}
        gap, end = "[^a-z0-9]", "" if by_beginning else "(?![a-z0-9])"
        choices = [f"(?:{'|'.join([*_forms(word), whole])})" for word, whole in joined.items()]
        self._each = [re.compile(f"{choice}{end}") for choice in choices]
        self._phrase = re.compile(f"{gap}*".join(words) + end)
        self._is_phrase = len(words) > 1
        self._terms = [
            re.compile(f"(?:{'|'.join([*_forms(''.join(term)), ' '.join(term)])}){end}")
            for term in query.terms
        ]

    def hit(self, folder: str, text: Text) -> Hit:
        """The reader's own words come first, then the PDF, since that can name a page."""
        in_paper = _in_pdf(text) + _in_record(text)
        best = self._best(_in_notes(text) + in_paper) or _Place("title", text.title)
        hit = self._hit_at(folder, best)
        if best.name == "notes" and (other := self._best(in_paper, len(self._each))):
            return replace(hit, in_paper=self._hit_at(folder, other))
        return hit

    def _best(self, places: list[_Place], least: int = 1) -> _Place | None:
        """The first with the words as a phrase, or else with the most of them, from `least` on."""
        best, best_score = None, least - 1
        for place in places:
            folded = fold(place.words)
            score = sum(_has(pattern, folded) for pattern in self._each)
            if score == len(self._each) and (not self._is_phrase or _has(self._phrase, folded)):
                return place
            if score > best_score:
                best, best_score = place, score
        return best

    def _hit_at(self, folder: str, place: _Place) -> Hit:
        return Hit(folder, place.name, place.page, self._snippet(place.words), place.step)

    def passages(self, text: str) -> Iterator[Snippet]:
        spans = word_spans(text)
        folded = [fold(text[start:end]).strip() for start, end in spans]
        rests = (" ".join(folded[at : at + MOST_WORDS]) for at in range(len(folded)))
        starts = [{n for n, term in enumerate(self._terms) if term.match(rest)} for rest in rests]
        shown = 0
        for at, terms in enumerate(starts):
            near = range(at, min(at + _NEAR_WORDS, len(starts)))
            if not terms or at < shown:
                continue
            if len(set().union(*(starts[n] for n in near))) == len(self._terms):
                last = max(n for n in near if starts[n]) + len(self._each) + _CONTEXT_WORDS
                first, shown = max(at - _CONTEXT_WORDS, 0), min(last, len(spans))
                marked = [n for n in range(first, shown) if self._is_wanted(folded[n])]
                yield _cut(text, spans, range(first, shown), marked)

    def _is_wanted(self, word: str) -> bool:
        return any(pattern.match(word) for pattern in self._each)

    def _snippet(self, text: str) -> Snippet:
        spans = word_spans(text)
        folded = [fold(text[start:end]).strip() for start, end in spans]
        kinds = {
            word: next((n for n, pattern in enumerate(self._each) if pattern.match(word)), None)
            for word in set(folded)
        }
        matches = [index for index, word in enumerate(folded) if kinds[word] is not None]
        size = max(_SNIPPET_WORDS, len(self._each) + 10)

        def worth(index: int) -> tuple[bool, int]:
            window = folded[index : index + size - 6]
            return bool(self._phrase.match(" ".join(window))), len(
                {*map(kinds.get, window)} - {None}
            )

        first = max(max(matches[:300], key=worth, default=0) - 6, 0)
        return _cut(text, spans, range(first, min(first + size, len(spans))), matches)


def _cut(text: str, spans: Sequence[tuple[int, int]], words: range, marked: list[int]) -> Snippet:
    """`words` and `marked` are indices into `spans`."""
    at, pieces = (spans[words.start][0], [("…", False)]) if words.start else (0, [])
    for start, end in (spans[index] for index in marked if index in words):
        pieces += [(text[at:start], False), (text[start:end], True)]
        at = end
    rest = text[at : spans[words[-1]][1]] + "…" if words.stop < len(spans) else text[at:]
    return tuple(piece for piece in [*pieces, (rest, False)] if piece[0])


def _has(pattern: re.Pattern[str], folded: str) -> bool:
    """Search from a word's start. A look-behind in the pattern would make that far slower."""
    return any(not folded[m.start() - 1 : m.start()].isalnum() for m in pattern.finditer(folded))
