"""Finds a paper's links to code, and says which of them it offers as its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from paperread.extract.draft import Draft
from paperread.extract.prose.addresses import ADDRESS, ON_A_FORGE, addresses_in, is_licence
from paperread.extract.prose.coinages import coined_names, is_named_after
from paperread.extract.prose.offers import (
    Place,
    is_own,
    offer_around_mark,
)
from paperread.extract.prose.roles import roles_of
from paperread.extract.prose.sentences import Sentence
from paperread.model.links import without_scheme
from paperread.model.notation import END, SUP, plain_unicode
from paperread.model.outline import CodeLink

_ABOUT_CODE = re.compile(r"(?i)\b(code|implementation|software|package|repository|scripts)\b")
_OFFER = re.compile(r"(?i)\b(available|released?|download(ed)?|found at|online at|open.source)")
_RAISED_NUMBER = re.compile(f"(?<=[A-Za-z.,;:)”\\]]) ?{SUP}([\\d∗*†‡]+){END}")
_OPENS_A_NOTE = re.compile(f" {SUP}(\\d+){END}(?=[A-Z][a-z]|https?:|www\\.)")
_ABOUT_AVAILABILITY = re.compile(r"(?i)availab|reproducib")
_MOST_LINKS = 12


def find_code(draft: Draft, sentences: list[Sentence]) -> list[CodeLink]:
    """Links to code outside the bibliography. The authors' own come first."""
    targets = [(url.rstrip("/"), page) for url, page in draft.links if ADDRESS.fullmatch(url)]
    summaries = {
        index
        for index, role in enumerate(roles_of(draft.headings))
        if role in ("introduction", "conclusion")
        or _ABOUT_AVAILABILITY.search(draft.headings[index].title)
    }
    marked = [piece for sentence in sentences for piece in _with_markers(draft, sentence)]
    sentences = [sentence for sentence, _ in marked]
    names = coined_names(s.text for s in sentences if _place(s, summaries) != "body")
    links = []
    for index, (sentence, marker) in enumerate(marked):
        near = [url for url, page in targets if page - sentence.page in (0, 1)]
        for url, offer, is_alone in addresses_in(sentence.text, near):
            speaker, context = sentence, _sentence_before(sentences, index)
            if not context and (bearer := _bearer(marker, sentence.page, sentences)):
                speaker, context = sentences[bearer.number], sentences[bearer.number].text
                if is_alone:
                    offer = offer_around_mark(bearer.before, bearer.after)
                    context = _sentence_before(sentences, bearer.number)
            own = is_own(offer, context, _place(speaker, summaries), is_named_after(url, names))
            if own or _is_code(url, sentence.text):
                links.append(CodeLink(url, sentence.page, "own" if own else "mentioned"))
    cited = " ".join(entry.text for entry in draft.entries).replace(" ", "")
    for url, page in targets:
        if ON_A_FORGE.match(url) and not is_licence(url) and url.partition("//")[2] not in cited:
            links.append(CodeLink(url, page, "mentioned"))
    distinct: dict[str, CodeLink] = {}
    for link in sorted(links, key=lambda link: (link.kind != "own", link.page)):
        distinct.setdefault(without_scheme(link.url), link)
    return [*distinct.values()][:_MOST_LINKS]


def _with_markers(draft: Draft, sentence: Sentence) -> Iterator[tuple[Sentence, str]]:
    """Yield it with its footnote's mark, if any, and apart from footnotes that ran on into it."""
    text, *notes = _OPENS_A_NOTE.split(sentence.marked)
    marker = draft.paragraphs[sentence.paragraph].marker if sentence.kind == "footnote" else ""
    yield replace(sentence, marked=text) if notes else sentence, marker
    for marker, note in zip(notes[::2], notes[1::2], strict=True):
        yield replace(sentence, marked=note, kind="footnote"), marker


def _is_code(url: str, sentence: str) -> bool:
    return bool(ON_A_FORGE.match(url) or (_ABOUT_CODE.search(sentence) and _OFFER.search(sentence)))


def _sentence_before(sentences: list[Sentence], index: int) -> str:
    """The one before it in its paragraph, if there is one."""
    if not index:
        return ""
    before, sentence = sentences[index - 1 : index + 1]
    return (
        before.text
        if (before.paragraph, before.kind) == (sentence.paragraph, sentence.kind)
        else ""
    )


class _Bearer(NamedTuple):
    number: int  # among the sentences
    before: str  # its words on either side of the mark, as far as they are not another mark's
    after: str


def _bearer(marker: str, page: int, sentences: list[Sentence]) -> _Bearer | None:
    """The sentence that bears a footnote's mark. A raised number on an author's name is none."""
    for index, sentence in enumerate(sentences if marker else ()):
        if sentence.kind in ("body", "abstract") and page - sentence.page in (0, 1):
            pieces = _RAISED_NUMBER.split(sentence.marked)
            words, marks = [*map(plain_unicode, pieces[::2])], pieces[1::2]
            if marker in marks:
                at = marks.index(marker)
                return _Bearer(index, words[at], f" {words[-1]}" if marker == marks[-1] else "")
    return None


def _place(sentence: Sentence, summaries: set[int]) -> Place:
    if sentence.kind in ("abstract", "front"):
        return "abstract"
    return "summary" if sentence.page == 1 or sentence.section in summaries else "body"
