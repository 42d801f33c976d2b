"""Says where on the pages a stretch of text stands.

Text is reshaped on its way from the page: a broken word is joined, a fraction gains a slash, a
label is cut off. So it is compared with the glyphs, word by word, and letter by letter where the
words differ.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from operator import itemgetter

from paperread.extract.hyphens import BREAK
from paperread.extract.pdf.lines import is_space
from paperread.extract.pdf.page import Box, Extent, TextLine, TextRun, union
from paperread.model.content import Area

Piece = tuple[TextLine, list[TextRun]]  # a line, or some of its runs
_Glyph = tuple[TextLine, TextRun, int]  # a character, by its place in a run
_MOST_COMPARED = 500  # characters, of a stretch in which the words differ


class Ink:
    """A text, and the runs from which it was made."""

    def __init__(self, text: str, pieces: Iterable[Piece]) -> None:
        self.text = text  # marked, and with any label or number that is printed with it
        self.pieces = [(line, runs) for line, runs in pieces if runs]
        self.is_doubtful = False  # the text may say something else than the page

    def areas(self) -> tuple[Area, ...]:
        """One for each column that it touches."""
        columns: list[list[TextLine]] = []
        for line, _ in self.pieces:
            last = columns[-1][-1] if columns else None
            if not last or last.page != line.page or line.bottom < last.top - 2 * line.size:
                columns.append([])
            columns[-1].append(line)
        if len(self.pieces) == 1:  # it may share its line, as a run-in heading does
            return (area_of(columns[0][0].page, union(self.pieces[0][1])),)
        return tuple(area_of(lines[0].page, union(lines)) for lines in columns)


class PlacedText:
    """Plain text that was made from an Ink, or from a part of it."""

    def __init__(self, text: str, ink: Ink) -> None:
        printed, self._glyphs = _printed(ink)
        self._pairs = dict(_paired(text.translate(_BARE), printed.translate(_BARE)))

    def areas(self, start: int, end: int) -> tuple[Area, ...]:
        """The boxes of text[start:end], one for each line. Empty if it has no glyphs."""
        places = sorted(self._pairs[at] for at in range(start, end) if at in self._pairs)
        glyphs = filter(None, map(self._glyphs.__getitem__, places))
        lines = groupby(glyphs, itemgetter(0))
        return tuple([area_of(line.page, union(_boxes(own))) for line, own in lines])


def area_of(page: int, box: Extent) -> Area:
    return Area(page, round(box.x0, 1), round(box.top, 1), round(box.x1, 1), round(box.bottom, 1))


class _Bare(dict[int, str]):
    """A table for `translate`, which takes away a letter's style, its height and its accent."""

    def __missing__(self, code: int) -> str:
        bare = unicodedata.normalize("NFKD", chr(code))[0]
        self[code] = " " if bare.isspace() else bare
        return self[code]


_BARE = _Bare({ord(BREAK): "-"})


def _printed(ink: Ink) -> tuple[str, list[_Glyph | None]]:
    """The characters in the order of drawing, and the glyph of each."""
    texts: list[str] = []
    glyphs: list[_Glyph | None] = []
    for line, runs in ink.pieces:
        before = None
        for run in runs:
            if before is None or is_space(before, run, before.x1):
                texts.append(" ")
                glyphs.append(None)
            texts.append(run.text)
            glyphs += [(line, run, index) for index in range(len(run.text))]
            before = run
    return "".join(texts), glyphs


def _paired(written: str, printed: str) -> Iterator[tuple[int, int]]:
    """The places at which the two texts have the same character."""
    words = written.split(" "), printed.split(" ")
    ours, theirs = (list(accumulate([len(w) + 1 for w in own], initial=0)) for own in words)
    for how, first, end, other, other_end in SequenceMatcher(None, *words, False).get_opcodes():
        here = range(ours[first], min(ours[end], len(written)))
        there = range(theirs[other], min(theirs[other_end], len(printed)))
        if how == "equal":
            yield from zip(here, there, strict=False)
        elif how == "replace":
            yield from _paired_letters(
                {at: written[at] for at in here[:_MOST_COMPARED] if written[at] != " "},
                {at: printed[at] for at in there[:_MOST_COMPARED] if printed[at] != " "},
            )


def _paired_letters(written: dict[int, str], printed: dict[int, str]) -> Iterator[tuple[int, int]]:
    """Scripts and the parts of a fraction change places, so the nth "k" is the nth "k".

    A character that one side has more often is paired only together with a neighbour.
    """
    here, there = _places(written), _places(printed)
    uneven = {sign for sign, own in here.items() if len(there.get(sign, own)) != len(own)}
    for sign in (here.keys() & there.keys()) - uneven:
        yield from zip(here[sign], there[sign], strict=True)
    if uneven:
        ours, theirs = list(written), list(printed)
        matcher = SequenceMatcher(None, list(written.values()), list(printed.values()), False)
        for first, other, size in matcher.get_matching_blocks():
            pairs = zip(ours[first : first + size], theirs[other : other + size], strict=True)
            if size > 1:
                yield from ((at, place) for at, place in pairs if written[at] in uneven)


def _places(characters: dict[int, str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, character in characters.items():
        places.setdefault(character, []).append(at)
    return places


def _boxes(glyphs: Iterable[_Glyph]) -> Iterator[Box]:
    for _, same in groupby(glyphs, lambda glyph: id(glyph[1])):
        own = list(same)
        run = own[0][1]
        x0, x1 = run.reach(own[0][2], own[-1][2] + 1)
        yield Box(x0, run.top, x1, run.bottom)
