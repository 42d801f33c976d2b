"""Keeps quotations and comments in the notes, and takes them out again."""

from paperread.errors import UsageError
from paperread.model.highlight import Highlight
from paperread.model.text import one_line
from paperread.web.messages import open_paper
from paperread.web.routes import Routes

routes = Routes()


@routes.post("keep")
def keep(page: int, quote: str, comment: str, start: int | None = None) -> list[Highlight]:
    opened, highlight = open_paper(), Highlight(page, one_line(quote), comment, start)
    if not 1 <= page <= max(len(opened.pages.sheets), 1) or (start or 0) < 0:
        raise UsageError(f"The PDF has no such place on page {page}. Reload the page.")
    if not (highlight.quote or comment.strip()):
        raise UsageError("There is nothing to keep. Select some words, or write a comment.")
    with opened.session() as session:
        session.keep(highlight)
        return session.highlights


@routes.post("unkeep")
def unkeep(page: int, quote: str, comment: str, start: int | None = None) -> list[Highlight]:
    with open_paper().session() as session:
        session.remove(Highlight(page, one_line(quote), comment, start))
        return session.highlights
