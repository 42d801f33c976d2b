"""Tells the abstract from the rest of what stands before the first section."""

import re
from unicodedata import normalize

from paperread.extract.draft import Paragraph

_LABEL = re.compile(
    r"(?i)(a ?b ?s ?t ?r ?a ?c ?t|(?:summary|zusammenfassung|r[eé]sum(?:é|en|o)|sommario|riassunto"
    r"|samenvatting)(?=[.:—]|$))(?:[\s.:—–-]+|$)"
)
_AFTER = re.compile(
    r"(?i:key ?words?|index terms|pacs|ccs concepts|acm reference|msc|\d* ?mathematics subject"
    r"|contents$|table of contents|subject headings|doi:|arxiv ?e?print|©)"
)
_ADDRESS = re.compile(r"Universit|Institut|Department|Laborator|School of|@")
FRONT_PAGES = 3  # hold the abstract
_LONG_ABSTRACT_WORDS = 230  # no further paragraph is added to it
_PARAGRAPH_WORDS = 8  # fewer, after a full stop, are a date or a link
_RUNNING_TEXT_WORDS = 20  # more are needed of an abstract without a label
_LOWER_CASE_RATIO = 0.55  # of its words; names and addresses have fewer
_NOTES_AFTER = 2  # paragraphs of keywords and dates, in a paper without sections


def mark_abstract(paragraphs: list[Paragraph], has_sections: bool) -> None:
    """Mark the paragraphs of the abstract, and those before it as front matter."""
    early = [p for p in paragraphs if p.kind != "footnote" and p.pages[0][1] <= FRONT_PAGES]
    front = [p for p in early if p.section is None]
    start = next((i for i, p in enumerate(front) if _LABEL.match(normalize("NFC", p.text))), None)
    if start is not None:
        front[start].text = _LABEL.sub("", normalize("NFC", front[start].text), count=1)
        own = _following(front[start:], has_sections)
    else:
        own = [paragraph for paragraph in front if _is_running_text(paragraph.text)][:1]
    last = max((front.index(paragraph) for paragraph in own), default=-1)
    for index, paragraph in enumerate(front):
        following = front[index + 1].text if index + 1 < len(front) else ""
        heads_text = paragraph.kind == "label" and not _AFTER.match(paragraph.text)
        running = _is_running_text(following if heads_text else paragraph.text)
        if index < last or (not running and (has_sections or index <= last + _NOTES_AFTER)):
            paragraph.kind = "front"
    for paragraph in own:
        paragraph.kind = "abstract"


def _following(paragraphs: list[Paragraph], has_sections: bool) -> list[Paragraph]:
    own: list[Paragraph] = []
    for paragraph in (paragraph for paragraph in paragraphs if paragraph.text):
        words = sum(len(other.text.split()) for other in own)
        ended = bool(own) and own[-1].text.endswith(".")
        if _AFTER.match(paragraph.text) or (
            ended and (words > _LONG_ABSTRACT_WORDS or not has_sections)
        ):
            break
        if ended and (paragraph.pages[0][1] != own[0].pages[0][1] or paragraph.kind == "label"):
            break
        if ended and len(paragraph.text.split()) < _PARAGRAPH_WORDS:
            break
        own.append(paragraph)
    for paragraph in own:
        paragraph.text = re.split(r"(?<=\.) (?:Key ?words|Index Terms|PACS)", paragraph.text)[0]
    return own


def _is_running_text(text: str) -> bool:
    words = text.split()
    lower = sum(word[0].islower() for word in words)
    enough = len(words) > _RUNNING_TEXT_WORDS and lower > _LOWER_CASE_RATIO * len(words)
    return enough and len(_ADDRESS.findall(text)) < 2 and not _AFTER.match(text)
