"""Keeps the terms that the reader marked as unknown, as steps of the third pass."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paperread.model.explanation import Explanation
from paperread.model.markdown import escape
from paperread.model.tex import to_unicode
from paperread.model.text import one_line
from paperread.notes.display import show_step, title_of
from paperread.notes.document import Document, Step
from paperread.notes.editing import insert
from paperread.notes.markdown import slug
from paperread.notes.roles import role_mark

PREFIX = "reproduce.term-"
OVERVIEW = "reproduce.terms"
_LABEL = "Look up: "
_UNEXPLAINED = "No explanation was found in the paper, the library or the glossary."
_WORD = re.compile(r"(?<![\w\\])(?:[^\W\d_]{3,})(?!\w)")


def marked_terms(document: Document) -> list[Step]:
    return [step for step in document.steps if step.id.startswith(PREFIX)]


def term_of(step: Step) -> str:
    return title_of(step).removeprefix(_LABEL)


def term_lines(
    document: Document, term: str, place: str, explanations: Sequence[Explanation]
) -> list[str]:
    name, mark = _name_for(term, document), role_mark("marking")
    known = [f"{escape(known.term)}: {escape(str(known))}" for known in explanations]
    paragraphs = [
        f"Marked at: {escape(place)}. {mark}",
        *(known or [f"{_UNEXPLAINED} {mark}"]),
        f"**What does it mean?** <!-- ask: {name}.note -->",
    ]
    body = [line for paragraph in paragraphs for line in ("", f"  {paragraph}")]
    return [f"- [ ] **{_LABEL}{escape(term)}** <!-- step: {name} -->", *body]


def explanations_under(term: Step) -> list[str]:
    return [line.text for line in show_step(term).lines if line.text and line.role != "marking"]


@dataclass(frozen=True)
class NewTerm:
    """It goes after those marked before it, unless it is one of them."""

    term: str
    lines: tuple[str, ...]

    def apply(self, document: Document) -> list[str]:
        if document.find(_name_for(self.term, document)):
            return document.lines
        places = (document.find("reproduce"), document.step(OVERVIEW), *marked_terms(document))
        ends = [place.end for place in places if place]
        return insert(document, ends[-1] if ends else len(document.lines), list(self.lines))


def _name_for(term: str, document: Document) -> str:
    """Give the anchor that a term has, or is to have. Earlier releases gave N the anchor of n."""
    key = _key(term)
    held = {step.id: _key(term_of(step)) for step in marked_terms(document)}
    name = next((name for name in held if held[name] == key), PREFIX + slug(key))
    other = held.get(name, key)
    return f"{name}-2" if other != key and other.lower() == key.lower() else name


def _key(term: str) -> str:
    """Capitals count in a symbol and in a name such as mAP, and not in a word or an acronym."""

    def folded(found: re.Match[str]) -> str:
        word = found[0]
        is_letters_name = word.istitle() and len(to_unicode(f"\\{word}")) == 1  # as Sigma is
        return word.lower() if (word.isupper() or word.istitle()) and not is_letters_name else word

    return _WORD.sub(folded, one_line(term))
