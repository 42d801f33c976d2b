"""The plain text of a PDF, for searching, and the words that a reader marked in it."""

import re
from pathlib import Path

from paperread.extract import limits
from paperread.extract.hyphens import BREAK, Speller
from paperread.extract.pdf import fonts
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.glyphs import Mender
from paperread.model.highlight import Highlight
from paperread.model.notation import plain_unicode
from paperread.model.text import one_line


def page_texts(pdf: Path) -> list[str]:
    """One string for each page, "" for a page that cannot be read, and [] for such a file."""
    with Engine(pdf) as engine:
        try:
            count = min(engine.page_count(), limits.SEARCH_PAGES)
        except UnreadableError:
            return []
        pages, size = [], 0
        for text in engine.each("texts", range(count), limits.READ_SECONDS):
            pages.append(text or "")
            size += len(pages[-1])
            if size > limits.SEARCH_CHARACTERS:
                break
    return _mended(pages)


def highlights_of(pdf: Path) -> list[Highlight]:
    with Engine(pdf) as engine:
        try:
            count = min(engine.page_count(), limits.SEARCH_PAGES)
        except UnreadableError:
            return []
        pages = enumerate(engine.each("annotations", range(count), limits.READ_SECONDS), 1)
        found = [(page, quote, comment) for page, some in pages for quote, comment in some or ()]
        marked = sorted({page - 1 for page, quote, _ in found if quote})
        # Broken words and lost ligatures are mended by how the text around them spells.
        around = [text or "" for text in engine.each("texts", marked, limits.READ_SECONDS)]
    quotes = _mended([*(quote for _, quote, _ in found), *around])
    return [
        Highlight(page, one_line(quote), one_line(comment))
        for (page, _, comment), quote in zip(found, quotes, strict=False)
        if quote.strip() or comment.strip()
    ]


def _mended(texts: list[str]) -> list[str]:
    mender = Mender(" ".join(texts))
    texts = [_repaired(mender.mend(text)) for text in texts]
    speller = Speller(" ".join(texts))
    return [plain_unicode(fonts.compose(speller.mend(text))) for text in texts]


def _repaired(text: str) -> str:
    text = re.sub(r"(?<=[^\W\d_])-\r\n(?=[a-z])", BREAK, text).replace("\r\n", " ")
    return fonts.characters(text, fonts.font_named(""))
