"""Finds all that differs between two versions, and says what could not be compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from paperread.actions.discover.versions.cells import LabelledTable, cell_changes
from paperread.actions.discover.versions.change import Side, VersionChange
from paperread.actions.discover.versions.pairing import (
    FLOATS,
    Counterparts,
    Thing,
    words_within,
)
from paperread.actions.discover.versions.prose import prose_changes, statements_of
from paperread.actions.discover.versions.wording import (
    KeyedWord,
    Tokenizer,
    differences,
    key_of,
    plain_tokens,
    print_alike,
)
from paperread.actions.study.understanding.structure import Edition
from paperread.model.text import enumerated
from paperread.model.transcript import FORMULA

_CITED_ON_PAGES = re.compile(r"(?<=\.)(?: \d{1,3},?)+$")  # as some bibliographies end an entry
_STAMP = re.compile(r"arXiv:\S+v\d+\s*\[?[\w.-]*\]?\s*\d+ \w+ \d{4}")
_TELLING = re.compile(r"[A-Za-z]{3,}|(?<![(\d.])\d+\.\d+")  # and no number of an equation or a page
_OF_LAYOUT = "_^;/()"  # with which a formula is written on one line
_FURNITURE_PAGES = 3  # on which words stand alike, if they are a running head


class Differences:
    def __init__(self, old: Edition, new: Edition) -> None:
        self._old, self._new = old, new
        self.counterparts = Counterparts(old, new)
        self.tokenize_old = Tokenizer(old.outline, self.counterparts.new_numbers())
        self.tokenize_new = Tokenizer(new.outline, {})

    def changes(self) -> Iterator[VersionChange]:
        yield from self._sections()
        yield from prose_changes(
            statements_of(self._old, self.tokenize_old),
            statements_of(self._new, self.tokenize_new),
            self.counterparts.pairs.get("section", {}),
        )
        for kind in ("equation", *FLOATS, "reference"):
            for old, new in self.counterparts.of(kind):
                if not old or not new:
                    yield VersionChange(kind, *_sides(old, new))
                elif kind == "equation":
                    yield from _equation(old, new)
                else:
                    yield from self._words(old, new)
                    yield from self._inside(old, new)
        yield from self._strays()

    def _sections(self) -> Iterator[VersionChange]:
        pairs = self.counterparts.pairs.get("section", {})
        order = [pairs[index] for index in sorted(pairs)]
        blocks = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
        in_place = {index for start, _, size in blocks for index in order[start : start + size]}
        for old, new in self.counterparts.of("section"):
            sides = _sides(old, new)
            if not old or not new:
                yield VersionChange("section", *sides)
                continue
            if not print_alike(old.passage.text.lower(), new.passage.text.lower()):
                yield VersionChange("section", *sides, how_else="renamed")
            if new.passage.target not in in_place:
                yield VersionChange("section", *sides, how_else="moved")

    def _words(self, old: Thing, new: Thing) -> Iterator[VersionChange]:
        """Of a caption, or of an entry in the bibliography."""
        before, after = _side(old), _side(new)
        stretches = differences(
            self.tokenize_old(before.text, old.passage.spans),
            self.tokenize_new(after.text, new.passage.spans),
        )
        if stretches and old.passage.trusted and new.passage.trusted:
            yield VersionChange(old.passage.kind, before, after, stretches)

    def _inside(self, old: Thing, new: Thing) -> Iterator[VersionChange]:
        kind = old.passage.kind
        before, after = self.tokenize_old(old.printed), self.tokenize_new(new.printed)
        stretches = differences(before, after)
        if not stretches or (kind == "figure" and _signs(before) == _signs(after)):
            return  # a figure's words have no order
        if kind == "table":
            was = self._old.outline.tables[old.passage.target or 0]
            now = self._new.outline.tables[new.passage.target or 0]
            tables = (
                LabelledTable(was, _side(old), self.tokenize_old),
                LabelledTable(now, _side(new), self.tokenize_new),
            )
            if was.rows and now.rows and (cells := list(cell_changes(*tables))):
                yield from cells
                return
        sides = (_side(thing)._replace(text=thing.printed) for thing in (old, new))
        yield VersionChange(kind, next(sides), next(sides), stretches)

    def _strays(self) -> Iterator[VersionChange]:
        """Words that belong to no paragraph, equation or float, and that one version lacks."""
        old, new = _tally(self._old), _tally(self._new)
        for side in _lacking(old, new):
            yield VersionChange("text", side, None)
        for side in _lacking(new, old):
            yield VersionChange("text", None, side)


def unread(edition: Edition) -> Iterator[str]:
    outline, passages = edition.outline, edition.content.passages
    yield from outline.warnings
    if pages := sorted({passage.page for passage in passages if not passage.trusted}):
        yield f"The PDF's fonts garble text on p. {enumerated([*map(str, pages)])}."
    read = {word.page for word in edition.transcript.words if any(map(str.isalpha, word.text))}
    if blank := [str(page) for page in range(1, (outline.pages or 0) + 1) if page not in read]:
        yield f"No words were found on p. {enumerated(blank)}."
    if pages := sorted({passage.page for passage in passages if FORMULA in passage.text}):
        yield f"A formula in the text could not be read on p. {enumerated([*map(str, pages)])}."
    boxes = (p for p in passages if p.kind in ("table", "algorithm") and len(p.areas) < 2)
    yield from (f"Of {p.kind.title()} {p.marker} only the caption was found." for p in boxes)
    formulas = (own for own in outline.displays if not own.latex)
    if names := [f"({e.number})" if e.number else f"one on p. {e.page}" for e in formulas]:
        listed = enumerated(list(dict.fromkeys(names)))
        yield f"Of these equations only the signs were compared, and not their layout: {listed}."
    if numbers := [table.number for table in outline.tables if not table.rows]:
        yield f"Of Table {enumerated(numbers)} only the words were compared, and not the cells."


def is_printed_alike(old: Thing, new: Thing) -> bool:
    """Two LaTeX texts may print one equation, and one equation may be broken into other lines."""
    texts = ((old.printed, new.printed), (old.passage.text, new.passage.text))
    if not (old.passage.text and new.passage.text):  # its signs are then in no sure order
        return _glyphs(old.printed) == _glyphs(new.printed)
    return any(before and print_alike(before, after) for before, after in texts)


def _glyphs(printed: str) -> Counter[str]:
    signs = key_of(plain_tokens(unicodedata.normalize("NFKD", printed)))
    return Counter(sign for sign in signs if sign not in _OF_LAYOUT)


def _equation(old: Thing, new: Thing) -> Iterator[VersionChange]:
    if is_printed_alike(old, new):
        return
    before, after = _side(old), _side(new)
    stretches = differences(plain_tokens(before.text), plain_tokens(after.text))
    yield VersionChange("equation", before, after, stretches if before.text and after.text else ())


def _side(thing: Thing) -> Side:
    passage, kind = thing.passage, thing.passage.kind
    name = f"{'Section' if kind == 'heading' else kind.title()} {thing.number}".strip()
    text = _CITED_ON_PAGES.sub("", passage.text) if kind == "reference" else passage.text
    return Side(text if passage.trusted else "", passage.page, passage.section, name, thing.printed)


def _sides(old: Thing | None, new: Thing | None) -> tuple[Side | None, Side | None]:
    return _side(old) if old else None, _side(new) if new else None


def _signs(tokens: Sequence[KeyedWord]) -> Counter[str]:
    return Counter(token.key for token in tokens)


def _stray_words(edition: Edition) -> list[Side]:
    """Without the stamp, the pages' numbers and the running heads."""
    transcript, passages = edition.transcript, edition.content.passages
    placed = set(words_within(transcript, [area for p in passages for area in p.areas]))
    loose = (number for number in range(len(transcript.words)) if number not in placed)
    sides = []
    for (_, page), own in groupby(
        loose, lambda n: (transcript.words[n].stream, transcript.words[n].page)
    ):
        text = _STAMP.sub("", transcript.text_of(list(own))).strip()
        section = next((p.section for p in reversed(passages) if p.page <= page), None)
        sides.append(Side(text, page, section))
    repeats = Counter(re.sub(r"[\d\s]", "", side.text) for side in sides)
    return [s for s in sides if repeats[re.sub(r"[\d\s]", "", s.text)] < _FURNITURE_PAGES]


class _Tally(NamedTuple):
    strays: list[Side]
    in_strays: Counter[str]
    on_pages: Counter[str]


def _tally(edition: Edition) -> _Tally:
    strays, pages = _stray_words(edition), edition.transcript.page_texts()
    return _Tally(strays, _counted(side.text for side in strays), _counted(pages))


def _lacking(one: _Tally, other: _Tally) -> list[Side]:
    """The stray words of one version, where the other has any of them less often."""
    surplus = (one.in_strays - other.in_strays) & (one.on_pages - other.on_pages)
    return [side for side in one.strays if _counted([side.text]) & surplus]


def _counted(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in _TELLING.findall(text))
