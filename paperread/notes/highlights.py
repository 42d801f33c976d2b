"""Keeps the reader's highlights in the notes, each once, under a heading at their end."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

from paperread.model.highlight import Highlight
from paperread.model.notation import skeleton
from paperread.notes.display import inline_text
from paperread.notes.document import Block, Document
from paperread.notes.editing import change_notes, insert
from paperread.notes.markdown import escape, file_link, unescape

HEADING = "highlights"
_NAME = re.compile(r"highlight\.p(\d{1,6})-[0-9a-f]{8}(?:-(\d{1,9}))?(?:~\d+)?")
_PAGE_AT_END = re.compile(r"\s*\(p\. \d+\)$")
_NO_QUOTE = "A comment"


def highlights_in(document: Document) -> list[Highlight]:
    """As the notes now have them, so one that was edited or deleted there stays so."""
    return [
        Highlight(
            int(name[1]),
            _quote(block),
            _comment(document, block),
            int(name[2]) if name[2] else None,
        )
        for block in document.blocks
        if (name := _NAME.fullmatch(block.id))
    ]


def is_highlight(block: Block) -> bool:
    return block.id == HEADING or bool(_NAME.fullmatch(block.id))


def add_highlights(path: Path, highlights: Iterable[Highlight], pdf: Path) -> int:
    """Returns how many were new. One that the notes hold gains only a comment that they lack."""
    added = 0

    def change(document: Document, newline: str) -> list[str]:
        nonlocal added
        for highlight in highlights:
            at, lines = _addition(document, highlight, file_link(pdf, path))
            if lines:
                document = Document("".join(insert(document.lines, at, lines, newline)))
                added += 1
        return document.lines

    change_notes(path, change)
    return added


def _addition(document: Document, highlight: Highlight, pdf: str) -> tuple[int, list[str]]:
    page, comment = highlight.page, escape(highlight.comment)
    words = skeleton(highlight.quote) or highlight.quote or highlight.comment
    name = f"highlight.p{page}-{zlib.crc32(words.encode('utf-8', 'replace')):08x}"
    name += "" if highlight.start is None else f"-{highlight.start}"
    if held := document.find(name):
        is_new = unescape(comment) not in _comment(document, held)
        return held.end, [comment] if is_new else []
    marked = f"> {escape(highlight.quote)}" if highlight.quote else _NO_QUOTE
    lines = [f"{marked} ([p. {page}]({pdf}#page={page})) <!-- part: {name} -->"]
    lines += ["", comment] if comment else []
    if ends := [block.end for block in document.blocks if is_highlight(block)]:
        return ends[-1], lines
    return len(document.lines), [f"## Highlights <!-- part: {HEADING} -->", "", *lines]


def _quote(block: Block) -> str:
    is_quote = block.label.startswith(">")
    return _PAGE_AT_END.sub("", inline_text(block.label[1:])) if is_quote else ""


def _comment(document: Document, block: Block) -> str:
    lines = (line.strip() for line in document.lines[block.start + 1 : block.end])
    return "\n".join(unescape(line) for line in lines if line)
