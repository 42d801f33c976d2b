"""Writes cards in Anki's text format."""

import csv
import hashlib
import html
import io
import re
from collections.abc import Iterable
from pathlib import Path

from paperread.actions.study.review_cards import ReviewCard
from paperread.model.tex import unicode_text
from paperread.model.text import one_line
from paperread.notes.display import inline_text

_HEADER = """\
#separator:tab
#html:true
#notetype:Basic
#deck:paperread
#guid column:1
#tags column:4
"""
_MATHS = re.compile(r"(?<![\\$])\$\$?([^\s$][^$]*?)\$\$?(?!\d)")
_GUID_LENGTH = 16


def deck(cards: Iterable[ReviewCard]) -> str:
    """A card's guid never changes, so Anki takes a second import for an update."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    for card in cards:
        guid = "paperread-" + hashlib.sha256(card.id.encode()).hexdigest()[:_GUID_LENGTH]
        title = html.escape(one_line(unicode_text(card.paper.title)))
        tags = ("_".join(one_line(tag).split()) for tag in (card.paper.key, *card.paper.tags))
        front = f"<div><i>{title}</i></div>{_html(card.front)}"
        writer.writerow([guid, front, _html(card.back), " ".join(["paperread", *tags])])
    return _HEADER + output.getvalue()


def is_replaceable(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_HEADER)) in (b"", _HEADER.encode())


def _html(side: str) -> str:
    return "".join(f"<div>{_line(line)}</div>" for line in side.splitlines())


def _line(markdown: str) -> str:
    """Text and maths alternate in what the split gives."""
    pieces = (
        rf"\({piece}\)" if number % 2 else inline_text(f".{piece}.")[1:-1]
        for number, piece in enumerate(_MATHS.split(one_line(markdown)))
    )
    return html.escape("".join(pieces))
