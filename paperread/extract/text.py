"""The plain text of a PDF, for searching."""

import re
from pathlib import Path

from paperread.extract import limits
from paperread.extract.hyphens import BREAK, Speller
from paperread.extract.pdf import fonts
from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.glyphs import Mender
from paperread.model.notation import plain_unicode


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
    mender = Mender(" ".join(pages))
    pages = [_repaired(mender.mend(page)) for page in pages]
    speller = Speller(" ".join(pages))
    return [plain_unicode(fonts.compose(speller.mend(page))) for page in pages]


def _repaired(text: str) -> str:
    text = re.sub(r"(?<=[^\W\d_])-\r\n(?=[a-z])", BREAK, text).replace("\r\n", " ")
    return fonts.characters(text, fonts.font_named(""))
