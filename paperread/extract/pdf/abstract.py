"""Tells the abstract from the rest of what stands before the first section."""

import re
from unicodedata import normalize

from paperread.extract.draft import Paragraph
from paperread.extract.pdf.ink import Ink
from paperread.extract.pdf.layout import Body
from paperread.extract.pdf.page import TextLine
from paperread.extract.pdf.tolerances import MARGIN_PT, ROUGHLY_CENTRED_PT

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


def is_abstract_label(text: str) -> bool:
    """Whether this text begins with it."""
    return bool(_LABEL.match(normalize("NFC", text)))


def mark_abstract(paragraphs: list[Paragraph], body: Body, has_sections: bool) -> None:
    """Mark the paragraphs of the abstract, and those before it as front matter.

    The first of the abstract has the label that the page prints for its marker.
    """
    early = [p for p in paragraphs if p.kind != "footnote" and p.pages[0][1] <= FRONT_PAGES]
    front = [p for p in early if p.section is None]
    start = next((i for i, p in enumerate(front) if is_abstract_label(p.text)), None)
    if start is not None:
        _, label, front[start].text = _LABEL.split(normalize("NFC", front[start].text), maxsplit=1)
        own = _following(front[start:], has_sections)
        for paragraph in own[:1]:
            paragraph.marker = label.replace(" ", "").capitalize()
    else:
        own = _unlabelled(front, body)
    last = max((front.index(paragraph) for paragraph in own), default=-1)
    opening = next((i for i, p in enumerate(front) if _is_running_text(p.text)), 0)
    end = len(front) if has_sections else max(last + _NOTES_AFTER, opening)
    for index, paragraph in enumerate(front):
        following = front[index + 1].text if index + 1 < len(front) else ""
        heads_text = paragraph.kind == "label" and not _AFTER.match(paragraph.text)
        running = _is_running_text(following if heads_text else paragraph.text)
        if index < last or (not running and index <= end):
            paragraph.kind = "front"
    for paragraph in own:
        paragraph.kind = "abstract"


def _unlabelled(front: list[Paragraph], body: Body) -> list[Paragraph]:
    """The first running text, if no other precedes the first section or it is set off."""
    running = [paragraph for paragraph in front if _is_running_text(paragraph.text)]
    if not running:
        return []
    first, last = running[0].ink, running[-1].ink
    is_set_off = first and last and _is_set_off(_longest_line(first), _longest_line(last), body)
    return running[:1] if len(running) == 1 or is_set_off else []


def _longest_line(ink: Ink) -> TextLine:
    return max((line for line, _ in ink.pieces), key=lambda line: line.x1 - line.x0)


def _is_set_off(line: TextLine, later: TextLine, body: Body) -> bool:
    """Whether it has another type than the body, wider margins, or more columns."""
    in_other_type = line.font != body.font or not body.sized(line)
    is_narrower = min(line.indent, line.right - line.x1) > MARGIN_PT
    is_wider = line.right - line.left > later.right - later.left + ROUGHLY_CENTRED_PT
    return in_other_type or is_narrower or is_wider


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
