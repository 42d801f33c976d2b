"""Lists all that has a card on one page, in the order of its text."""

from typing import NamedTuple

from paperread.actions.study.understanding.cards import Cards
from paperread.actions.study.understanding.word_search import WordSearch
from paperread.model.content import Area


class PageSpot(NamedTuple):
    id: int | None  # as `Cards` knows it; a term's card goes by its label
    kind: str
    label: str
    areas: tuple[Area, ...]
    is_repeat: bool = False  # a term's later use on the page


def spots_on(page: int, cards: Cards, search: WordSearch) -> list[PageSpot]:
    transcript = search.transcript
    spots = [PageSpot(*spot) for spot in cards.spots(page)]
    terms = [*cards.in_figures(page), *((term, None) for term in cards.terms(page))]
    for term, figure in sorted(terms, key=lambda pair: -len(pair[0])):
        is_repeat = False
        for words in search.uses(term, page):
            areas = tuple(area for area in transcript.areas_of(words) if area.page == page)
            if figure and not all(_lies_in(area, figure) for area in areas):
                continue
            if not any(
                _overlap(own, area) for spot in spots for own in spot.areas for area in areas
            ):
                spots.append(PageSpot(None, "term", term, areas, is_repeat))
                is_repeat = True
    printed = [
        area for number in transcript.on_page(page) for area in transcript.words[number].areas
    ]

    def rank(spot: PageSpot) -> int:
        under = (index for index, area in enumerate(printed) if _overlap(area, spot.areas[0]))
        return next(under, len(printed))

    return sorted(spots, key=rank)


def _lies_in(word: Area, figure: Area) -> bool:
    across, down = (word.x0 + word.x1) / 2, (word.top + word.bottom) / 2
    return figure.x0 < across < figure.x1 and figure.top < down < figure.bottom


def _overlap(one: Area, other: Area) -> bool:
    """Whether they share a part of one line."""
    if one.x1 <= other.x0 or other.x1 <= one.x0 or one.page != other.page:
        return False
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return down > min(one.bottom - one.top, other.bottom - other.top) / 2
