"""Gives a letter sections, from the headings that run into its paragraphs."""

import re

from paperread.extract.draft import BibItem, Caption, Display, Draft, Heading, Paragraph
from paperread.model.notation import plain_unicode

_STATEMENT = re.compile(r"Theorem|Lemma|Proposition|Corollary|Definition|Remark|Example|Proof")
_OPENING = "Opening paragraphs"  # our name for what a letter says before its first heading
_UNDIVIDED_WORDS = 600  # before the first displayed heading, in a letter that has some at its end
_OPENING_WORDS = 50
_TITLE_CHARACTERS = 4


def promote_run_ins(draft: Draft) -> None:
    opening = [p for p in draft.paragraphs if p.section is None and p.kind in ("body", "label")]
    labels = [paragraph for paragraph in opening if _title(paragraph)]
    if not labels or (draft.headings and _words(opening) < _UNDIVIDED_WORDS):
        return
    starts = {id(label): _heading(_title(label), label) for label in labels}
    unheaded = opening[: list(map(id, opening)).index(id(labels[0]))]
    if _words(unheaded) > _OPENING_WORDS:
        starts = {
            id(unheaded[0]): Heading("", _OPENING, 1, unheaded[0].pages[0][1], run_in=True)
        } | starts
    draft.headings[:0] = starts.values()
    placed: list[Caption | Display] = [*draft.captions, *draft.displays]
    things: list[Caption | Display | Paragraph | BibItem] = [
        *placed,
        *draft.paragraphs,
        *draft.entries,
    ]
    for thing in things:
        if thing.section is not None:
            thing.section += len(starts)
    section, by_page = -1, dict[int, int]()
    for paragraph in opening:
        section += id(paragraph) in starts
        if section >= 0:
            paragraph.section = section
            by_page.setdefault(paragraph.pages[-1][1], section)
    for label in labels:
        label.text = ""
    for paragraph in draft.paragraphs:
        if paragraph.section is None and paragraph.kind in ("footnote", "code"):
            paragraph.section = by_page.get(paragraph.pages[0][1])
    for thing in placed:
        if thing.section is None and thing.after is not None:
            thing.section = draft.paragraphs[thing.after].section


def _title(paragraph: Paragraph) -> str:
    title = plain_unicode(paragraph.text).rstrip(" .:—–-") if paragraph.kind == "label" else ""
    return title if len(title) >= _TITLE_CHARACTERS and not _STATEMENT.match(title) else ""


def _heading(title: str, label: Paragraph) -> Heading:
    return Heading("", title, 1, label.pages[0][1], ink=label.ink, run_in=True)


def _words(paragraphs: list[Paragraph]) -> int:
    return sum(paragraph.text.count(" ") + 1 for paragraph in paragraphs)
