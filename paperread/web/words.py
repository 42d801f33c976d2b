"""The paper's words: on a page, in a search, and in a selection. A word goes by its number."""

from typing import NamedTuple

from paperread.actions.study.understanding.spots import PageSpot, spots_on
from paperread.errors import NotFoundError
from paperread.model.content import Area
from paperread.model.highlight import Highlight
from paperread.model.transcript import Transcript
from paperread.web.messages import open_paper
from paperread.web.routes import Routes

routes = Routes()
_MOST_MATCHES = 5_000
_LONGEST_SEARCH = 2_000  # characters


class PageWord(NamedTuple):
    number: int
    text: str
    stream: int
    areas: tuple[Area, ...]


class WordRange(NamedTuple):
    first: int
    last: int
    areas: list[Area]


class Matches(NamedTuple):
    found: list[WordRange]
    has_more: bool
    has_text: bool  # False for a scan


@routes.get("words")
def words(page: int) -> list[PageWord]:
    transcript = _transcript()
    own = ((number, transcript.words[number]) for number in transcript.on_page(page))
    return [PageWord(number, word.text, word.stream, word.areas) for number, word in own]


@routes.get("spots")
def spots(page: int) -> list[PageSpot]:
    opened = open_paper()
    return spots_on(page, opened.cards, opened.pages.search)


@routes.get("matches")
def matches(typed: str) -> Matches:
    search = open_paper().pages.search
    found, transcript = search.find(typed[:_LONGEST_SEARCH]), search.transcript
    shown = [_stretch(transcript, words) for words in found[:_MOST_MATCHES]]
    return Matches(shown, len(found) > len(shown), bool(transcript.words))


@routes.get("sentence")
def sentence(first: int, last: int) -> WordRange:
    search = open_paper().pages.search
    words = _between(search.transcript, first, last)
    return _stretch(search.transcript, search.sentence_around(words))


@routes.get("quotation")
def quotation(first: int, last: int) -> Highlight:
    """Of a selection that began at `first`."""
    transcript = _transcript()
    words = _between(transcript, first, last)
    page, start = transcript.words[words.start].page, transcript.offset_of(words.start)
    return Highlight(page, transcript.quotation_of(words), start=start)


def _transcript() -> Transcript:
    return open_paper().pages.search.transcript


def _between(transcript: Transcript, first: int, last: int) -> range:
    if min(first, last) < 0 or max(first, last) >= len(transcript.words):
        raise NotFoundError("The paper has changed since this page was loaded. Reload it.")
    return transcript.between(first, last)


def _stretch(transcript: Transcript, words: range) -> WordRange:
    return WordRange(words[0], words[-1], transcript.areas_of(words))
