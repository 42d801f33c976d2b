"""Writes cards in Anki's text format."""

import csv
import hashlib
import html
import io
from collections.abc import Iterable
from pathlib import Path

from paperread.actions.study.recall.review_cards import ReviewCard
from paperread.model.tex import unicode_text
from paperread.model.text import one_line, printable
from paperread.model.typed_text import Stretch, indent_and_words, stretches, to_markdown
from paperread.notes.inline import inline_html

_HEADER = """\
#separator:tab
#html:true
#notetype:Basic
#deck:paperread
#guid column:1
#tags column:4
"""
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
    return "".join(map(_element, stretches(side)))


def _element(stretch: Stretch) -> str:
    """A card is one line of the file, so <br> parts the lines of code."""
    if stretch.kind == "code":
        code = (html.escape(printable(line)) for line in stretch.inside.split("\n"))
        return f'<pre style="text-align: left"><code>{"<br>".join(code)}</code></pre>'
    if stretch.kind == "maths":
        rows = (html.escape(one_line(row)) for row in stretch.inside.split("\n") if row.strip())
        latex = " ".join(f"{row}<br>" if "%" in row else row for row in rows)  # ends a comment
        return rf"<div>\[{latex.strip()}\]</div>"
    indent, words = indent_and_words(stretch.text)
    return f"<div>{'&nbsp;' * indent + inline_html(to_markdown(words)) if words else '<br>'}</div>"
