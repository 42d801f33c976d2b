"""Turns what a reader marked in a PDF viewer into highlights, in the words of the Transcript."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paperread.extract import limits
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.ink import area_of
from paperread.extract.pdf.page import Box, middle, overlap
from paperread.model.content import Area
from paperread.model.highlight import Highlight
from paperread.model.notation import skeleton
from paperread.model.text import printable
from paperread.model.transcript import FORMULA, OMISSION, RUNNING_TEXT, Transcript, unbroken_runs
from paperread.model.typed_text import tidied

_TOUCHED_PT = 4.0  # of a word's width, at least, or else half of it
_NEW_LINE = re.compile(r"(?i)<br\b[^<>]*>|</(?:p|div|li)\s*>")
_TAG = re.compile(r"<[^<>]*>")


def highlights_of(pdf: Path) -> list[Highlight]:
    """In the order of reading, whenever each was made."""
    with Engine(pdf) as engine:
        try:
            pages = range(1, min(engine.page_count(), limits.SEARCH_PAGES) + 1)
        except UnreadableError:
            return []
        if not (marked := _annotations(engine, dict.fromkeys(pages, 0))):
            return []
        from paperread.extract.transcript import read_transcript

        transcript = read_transcript(pdf)
        turned = {f.page: f.turn for f in transcript.frames if f.turn and f.page in marked}
        marked |= _annotations(engine, turned)
    found = [
        ranked
        for page, some in marked.items()
        for annotation in some
        for ranked in _highlights(transcript, page, *annotation)
    ]
    found.sort(key=lambda ranked: (ranked[1].page, ranked[0]))
    return [highlight for _, highlight in found]


def _annotations(engine: Engine, turns: dict[int, int]) -> dict[int, list[Any]]:
    """Of the pages that have any, with their boxes turned as is asked for each page."""
    asked = [(page - 1, turn) for page, turn in turns.items()]
    found = zip(turns, list(engine.each("annotations", asked, limits.READ_SECONDS)), strict=True)
    return {page: some for page, some in found if some}


def _highlights(
    transcript: Transcript, page: int, kind: str, corners: list[Any], plain: str, rich: str
) -> Iterator[tuple[int, Highlight]]:
    """One for each text that it marks, with its rank in the reading of the page."""
    boxes = [Box(*box) for box in corners]
    comment = tidied(printable(plain)) or _without_markup(rich)
    marked = _marked(transcript, page, boxes) if kind != "comment" else []
    for words in marked:
        quote = OMISSION.join(map(transcript.quotation_of, unbroken_runs(words)))
        before = transcript.text_of([n for n in transcript.on_page(page) if n < words[0]])
        # Without a start it is the first of its words on the page, however that is read.
        is_first = quote != FORMULA and skeleton(quote) not in skeleton(before)
        start = None if is_first else transcript.offset_of(words[0])
        own = (area for area in transcript.words[words[0]].areas if area.page == page)
        yield (
            transcript.rank_of(next(own)),
            Highlight(page, quote, comment, start, kind == "struck"),
        )
        comment = ""
    if comment:
        rank = transcript.rank_of(area_of(page, boxes[0])) if boxes else 0
        yield rank, Highlight(page, "", comment)


def _marked(transcript: Transcript, page: int, boxes: list[Box]) -> list[list[int]]:
    """The words of each stream that the reader meant, the longest first.

    A viewer's selection sweeps up any footnote, float or page number that lies in its way. One of
    those was meant if the selection begins or ends inside it.
    """
    words, own = transcript.words, transcript.on_page(page)
    areas = [(number, area) for number in own for area in words[number].areas if area.page == page]
    covered = [number for box in boxes for number, area in areas if _is_covered(area, box)]
    streams: dict[int, list[int]] = defaultdict(list)
    for number in sorted(set(covered)):
        streams[words[number].stream].append(number)
    if RUNNING_TEXT in streams:
        sizes = Counter(words[number].stream for number in own)
        ends = {words[covered[0]].stream, words[covered[-1]].stream}
        meant = {RUNNING_TEXT, *(end for end in ends if len(streams[end]) < sizes[end])}
        streams = {stream: streams[stream] for stream in meant}
    return sorted(streams.values(), key=len, reverse=True)


def _is_covered(word: Area, box: Box) -> bool:
    """A box reaches into the lines beside it, so a word counts only if its middle is inside."""
    least = min(_TOUCHED_PT, (word.x1 - word.x0) / 2)
    return box.top <= middle(word) <= box.bottom and overlap(box, word) >= least


def _without_markup(rich: str) -> str:
    return tidied(printable(html.unescape(_TAG.sub("", _NEW_LINE.sub("\n", rich)))))
