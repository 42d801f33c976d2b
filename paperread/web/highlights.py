"""Keeps quotations and comments in the notes, and takes them out again."""

from typing import NamedTuple

from paperread.errors import UsageError
from paperread.model.content import Area
from paperread.model.highlight import Highlight
from paperread.web.messages import open_paper
from paperread.web.routes import Routes

routes = Routes()


class PlacedHighlight(NamedTuple):
    highlight: Highlight
    areas: list[Area]  # none if its words are not found
    version: str  # such as "v5" if it was made in another, and else empty


@routes.get("highlights")
def highlights() -> list[PlacedHighlight]:
    """In the order of reading."""
    opened = open_paper()
    with opened.session() as session:
        kept, earlier = session.highlights, session.earlier_versions
    search = opened.pages.search
    located = [(one, [] if one in earlier else search.locate(one)) for one in kept]
    located.sort(key=lambda pair: search.order_of(pair[0].page, pair[1]))
    return [
        PlacedHighlight(one, search.transcript.areas_of(words), earlier.get(one, ""))
        for one, words in located
    ]


@routes.post("keep")
def keep(highlight: Highlight) -> None:
    opened, page = open_paper(), highlight.page
    if not 1 <= page <= max(len(opened.pages.sheets), 1) or (highlight.start or 0) < 0:
        raise UsageError(f"The PDF has no such place on page {page}. Reload the page.")
    if not (highlight.quote.strip() or highlight.comment.strip()):
        raise UsageError("There is nothing to keep. Select some words, or write a comment.")
    with opened.session() as session:
        session.keep(highlight)


@routes.post("unkeep")
def unkeep(highlight: Highlight) -> None:
    with open_paper().session() as session:
        session.remove(highlight)
