"""Keeps the terms that the reader marked as unknown, as steps of the third pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperread.model.explanation import Explanation
from paperread.notes.document import Document, Step
from paperread.notes.editing import insert
from paperread.notes.markdown import escape, slug

PREFIX = "reproduce.term-"
OVERVIEW = "reproduce.terms"
_MARKED_AT = "Marked at:"
_UNEXPLAINED = "No explanation was found in the paper, the library or the glossary."


def marked_terms(document: Document) -> list[Step]:
    return [step for step in document.steps if step.id.startswith(PREFIX)]


def term_lines(term: str, place: str, explanations: Sequence[Explanation]) -> list[str]:
    name = PREFIX + slug(term.lower())
    known = [f"{escape(known.term)}: {escape(str(known))}" for known in explanations]
    paragraphs = [
        f"{_MARKED_AT} {escape(place)}.",
        *(known or [_UNEXPLAINED]),
        f"**What does it mean?** <!-- ask: {name}.note -->",
    ]
    body = [line for paragraph in paragraphs for line in ("", f"  {paragraph}")]
    return [f"- [ ] **Look up: {escape(term)}** <!-- step: {name} -->", *body]


def explanations_under(term: Step) -> list[str]:
    lines = (line.strip() for line in term.body)
    return [line for line in lines if line and not line.startswith((_MARKED_AT, _UNEXPLAINED))]


@dataclass(frozen=True)
class NewTerm:
    """It goes after those marked before it, unless it is one of them."""

    term: str
    lines: tuple[str, ...]

    def apply(self, document: Document) -> list[str]:
        if document.find(PREFIX + slug(self.term.lower())):
            return document.lines
        places = (document.find("reproduce"), document.step(OVERVIEW), *marked_terms(document))
        ends = [place.end for place in places if place]
        return insert(document, ends[-1] if ends else len(document.lines), list(self.lines))
