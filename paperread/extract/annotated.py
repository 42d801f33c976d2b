"""Turns what a reader marked in a PDF viewer into highlights, in the words of the Transcript."""

import html
import re
from collections import Counter
from pathlib import Path
from typing import Any

from paperread.extract import limits
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.ink import area_of
from paperread.extract.pdf.page import Box, middle, overlap
from paperread.model.content import Area
from paperread.model.highlight import Highlight
from paperread.model.text import printable
from paperread.model.transcript import OMISSION, RUNNING_TEXT, Transcript, stretches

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
    found = [_highlight(transcript, page, *one) for page, some in marked.items() for one in some]
    found.sort(key=lambda placed: (placed[1].page, placed[0]))
    return [highlight for _, highlight in found if highlight.quote or highlight.comment]


def _annotations(engine: Engine, turns: dict[int, int]) -> dict[int, list[Any]]:
    """Of the pages that have any, with their boxes turned as is asked for each page."""
    asked = [(page - 1, turn) for page, turn in turns.items()]
    found = zip(turns, list(engine.each("annotations", asked, limits.READ_SECONDS)), strict=True)
    return {page: some for page, some in found if some}


def _highlight(
    transcript: Transcript, page: int, kind: str, corners: list[Any], plain: str, rich: str
) -> tuple[int, Highlight]:
    """With its rank in the reading of the page."""
    boxes = [Box(*box) for box in corners]
    areas = [(n, a) for n in transcript.on_page(page) for a in transcript.words[n].areas]
    areas = [(number, area) for number, area in areas if area.page == page]
    covered = [n for n, area in areas if kind != "comment" and _is_covered(area, boxes)]
    words = _of_one_stream(transcript, list(dict.fromkeys(covered)))
    quote = OMISSION.join(map(transcript.text_of, stretches(words)))
    comment = printable(plain).strip() or _without_markup(rich)
    starts = [area for number, area in areas if number in words[:1]]
    starts += [area_of(page, box) for box in boxes]
    rank = transcript.rank_of(starts[0]) if starts else 0
    return rank, Highlight(page, quote, comment, is_struck=bool(quote) and kind == "struck")


def _is_covered(word: Area, boxes: list[Box]) -> bool:
    """A box reaches into the lines beside it, so a word counts only if its middle is inside."""
    least = min(_TOUCHED_PT, (word.x1 - word.x0) / 2)
    return any(
        box.top <= middle(word) <= box.bottom and overlap(box, word) >= least for box in boxes
    )


def _of_one_stream(transcript: Transcript, words: list[int]) -> list[int]:
    """A viewer's selection takes in any footnote or page number that lies in its way."""
    streams = Counter(transcript.words[number].stream for number in words)
    own = (
        RUNNING_TEXT
        if RUNNING_TEXT in streams
        else max(streams, key=streams.__getitem__, default=0)
    )
    return [number for number in words if transcript.words[number].stream == own]


def _without_markup(rich: str) -> str:
    return printable(html.unescape(_TAG.sub("", _NEW_LINE.sub("\n", rich)))).strip()
