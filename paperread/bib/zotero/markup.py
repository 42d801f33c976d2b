"""Gives Zotero's notes and comments as a reader would type them here."""

import re

from paperread.model.typed_text import tidied

_SCRIPT = re.compile(r"<(sub|sup)>(.*?)</\1>")
_EMPHASIS = re.compile(r"</?[ib]>")


def comment_text(comment: str) -> str:
    """An annotation is plain text, but for four tags."""
    return tidied(_EMPHASIS.sub("", _with_scripts(comment)))


def note_text(html: str) -> str:
    """Markdown, with bold lines for its headings, since it stands among others."""
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    note = BeautifulSoup(_with_scripts(html), "html.parser")
    for heading in note.select("h1, h2, h3, h4, h5, h6"):
        heading.wrap(note.new_tag("p"))
        heading.name = "strong"
    for selector, name in (("span[style*='line-through']", "del"), ("pre.math", "p")):
        for element in note.select(selector):
            element.name = name
    converter = MarkdownConverter(
        strip=["img"], bullets="-", escape_asterisks=False, escape_underscores=False
    )
    return tidied(converter.convert_soup(note))


def _with_scripts(text: str) -> str:
    """10<sup>3</sup> is 10^3, and not 103."""

    def written(script: re.Match[str]) -> str:
        sign = "^" if script[1] == "sup" else "_"
        return sign + (script[2] if script[2].isalnum() else f"({script[2]})")

    return _SCRIPT.sub(written, text)
