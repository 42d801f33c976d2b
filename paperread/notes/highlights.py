"""Keeps the reader's highlights in the notes, each once, under a heading at their end."""

import re
import zlib
from dataclasses import dataclass

from paperread.model.highlight import Highlight
from paperread.model.markdown import escape
from paperread.model.notation import skeleton
from paperread.model.text import one_line
from paperread.model.typed_text import tidied
from paperread.notes.document import Block, Document
from paperread.notes.editing import above_receipts, insert, insert_into, insert_typed
from paperread.notes.inline import inline_text

HEADING = "highlights"
_NAME = re.compile(r"highlight\.p(\d{1,6})-[0-9a-f]{8}(?:-(\d{1,9}))?(?:~\d+)?")
_PAGE_AT_END = re.compile(r"\s*\(p\. \d+(?: of v\d+)?\)$")
_OF_VERSION = re.compile(r"\(\[p\. \d+ of (v\d+)\]")
_STRUCK = re.compile(r">\s*~~(.+)~~")
_NO_QUOTE = "A comment"


def highlights_in(document: Document) -> list[Highlight]:
    """As the notes now have them, so one that was edited or deleted there stays so."""
    return [own for block in document.blocks if (own := highlight_in(document, block))]


def highlight_in(document: Document, block: Block) -> Highlight | None:
    if not (name := _NAME.fullmatch(block.id)):
        return None
    start, is_struck = int(name[2]) if name[2] else None, bool(_STRUCK.match(block.label))
    return Highlight(int(name[1]), _quote(block), _comment(document, block), start, is_struck)


def earlier_version(block: Block) -> str:
    """Such as "v5", for a highlight that the version of the notes no longer has."""
    return found[1] if (found := _OF_VERSION.search(block.label)) else ""


def quotation_line(highlight: Highlight, pdf: str, version: int | None = None) -> str:
    page, words = highlight.page, escape(highlight.quote)
    quote = f"> ~~{words}~~" if highlight.is_struck else f"> {words}"
    link = f"[p. {page}{f' of v{version}' if version else ''}]({pdf}#page={page})"
    return f"{quote if words else _NO_QUOTE} ({link}) <!-- part: {name_of(highlight)} -->"


def is_highlight(block: Block) -> bool:
    return block.id == HEADING or bool(_NAME.fullmatch(block.id))


def name_of(highlight: Highlight) -> str:
    """Its anchor in the notes."""
    words = skeleton(highlight.quote) or highlight.quote or one_line(highlight.comment)
    words = f"~~{words}" if highlight.is_struck else words
    name = f"highlight.p{highlight.page}-{zlib.crc32(words.encode('utf-8', 'replace')):08x}"
    return name if highlight.start is None else f"{name}-{highlight.start}"


@dataclass(frozen=True)
class NewHighlight:
    """One that the notes hold gains only a comment that they lack."""

    highlight: Highlight
    pdf: str  # as the notes link to it
    version: int | None = None  # of that PDF, if the notes are on another

    def apply(self, document: Document) -> list[str]:
        name, comment = name_of(self.highlight), tidied(self.highlight.comment)
        if not document.find(name):
            document = Document("".join(self._with_quotation(document)))
        held = document.find(name)
        if not held or not comment or f"\n\n{comment}\n\n" in f"\n\n{_comment(document, held)}\n\n":
            return document.lines
        return insert_typed(document, held.end, comment, indent="")

    def _with_quotation(self, document: Document) -> list[str]:
        line = quotation_line(self.highlight, self.pdf, self.version)
        if ends := [block.end for block in document.blocks if is_highlight(block)]:
            return insert(document, ends[-1], [line])
        heading = f"## Highlights <!-- part: {HEADING} -->"
        end = len(document.lines)
        return insert_into(document.lines, end, [heading, "", line], document.newline)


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
    return document.typed_in(range(block.start + 1, block.end), indent="")
