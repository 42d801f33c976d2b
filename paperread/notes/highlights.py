"""Keeps the reader's highlights in the notes, each once, under a heading at their end."""

import re
import zlib
from dataclasses import dataclass

from paperread.model.highlight import Highlight
from paperread.model.notation import skeleton
from paperread.notes.display import inline_text
from paperread.notes.document import Block, Document, line_content
from paperread.notes.editing import above_receipts, insert, insert_into
from paperread.notes.markdown import escape, unescape

HEADING = "highlights"
_NAME = re.compile(r"highlight\.p(\d{1,6})-[0-9a-f]{8}(?:-(\d{1,9}))?(?:~\d+)?")
_PAGE_AT_END = re.compile(r"\s*\(p\. \d+\)$")
_STRUCK = re.compile(r">\s*~~(.+)~~")
_NO_QUOTE = "A comment"


def highlights_in(document: Document) -> list[Highlight]:
    """As the notes now have them, so one that was edited or deleted there stays so."""
    return [
        Highlight(
            int(name[1]),
            _quote(block),
            _comment(document, block),
            int(name[2]) if name[2] else None,
            bool(_STRUCK.match(block.label)),
        )
        for block in document.blocks
        if (name := _NAME.fullmatch(block.id))
    ]


def is_highlight(block: Block) -> bool:
    return block.id == HEADING or bool(_NAME.fullmatch(block.id))


def name_of(highlight: Highlight) -> str:
    """Its anchor in the notes."""
    words = skeleton(highlight.quote) or highlight.quote or highlight.comment
    words = f"~~{words}" if highlight.is_struck else words
    name = f"highlight.p{highlight.page}-{zlib.crc32(words.encode('utf-8', 'replace')):08x}"
    return name if highlight.start is None else f"{name}-{highlight.start}"


@dataclass(frozen=True)
class NewHighlight:
    """One that the notes hold gains only a comment that they lack."""

    highlight: Highlight
    pdf: str  # as the notes link to it

    def apply(self, document: Document) -> list[str]:
        highlight, name = self.highlight, name_of(self.highlight)
        page, comment = highlight.page, escape(highlight.comment)
        if held := document.find(name):
            is_new = comment and unescape(comment) not in _comment(document, held).split("\n")
            return insert(document, held.end, [comment]) if is_new else document.lines
        quote = f"~~{escape(highlight.quote)}~~" if highlight.is_struck else escape(highlight.quote)
        marked = f"> {quote}" if highlight.quote else _NO_QUOTE
        lines = [f"{marked} ([p. {page}]({self.pdf}#page={page})) <!-- part: {name} -->"]
        lines += ["", comment] if comment else []
        if ends := [block.end for block in document.blocks if is_highlight(block)]:
            return insert(document, ends[-1], lines)
        heading = f"## Highlights <!-- part: {HEADING} -->"
        end = len(document.lines)
        return insert_into(document.lines, end, [heading, "", *lines], document.newline)


@dataclass(frozen=True)
class RemovedHighlight:
    """One that has changed in the notes since it was shown stays, so that no comment is lost."""

    highlight: Highlight

    def apply(self, document: Document) -> list[str]:
        blocks = [block for block in document.blocks if _NAME.fullmatch(block.id)]
        for block, held in zip(blocks, highlights_in(document), strict=True):
            if held == self.highlight:
                lines = document.lines
                return lines[: block.start] + lines[above_receipts(lines, block.end) :]
        return document.lines


def has_comment(document: Document, highlight: Highlight) -> bool:
    """Whether the notes hold this highlight with any words under it."""
    held = document.find(name_of(highlight))
    return bool(held and _comment(document, held))


def _quote(block: Block) -> str:
    if struck := _STRUCK.match(block.label):
        return inline_text(struck[1])
    is_quote = block.label.startswith(">")
    return _PAGE_AT_END.sub("", inline_text(block.label[1:])) if is_quote else ""


def _comment(document: Document, block: Block) -> str:
    lines = (line_content(line).strip() for line in document.lines[block.start + 1 : block.end])
    return "\n".join(unescape(line) for line in lines if line)
