"""Compares the running text and the footnotes of two versions, sentence by sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from paperread.actions.discover.versions.change import Side, VersionChange
from paperread.actions.discover.versions.pairing import overlap, paired, phrases, side_by_side
from paperread.actions.discover.versions.wording import (
    KeyedWord,
    Tokenizer,
    differences,
    key_of,
    say_the_same,
    text_of,
)
from paperread.actions.study.understanding.structure import Edition
from paperread.extract.prose.sentences import split_text
from paperread.model.content import Passage, Span
from paperread.model.notation import skeleton

_RUNNING = ("front", "abstract", "label", "paragraph", "item", "code")
_LEADERS = re.compile(r"(?:\. ?){8}")
_NOT_A_WORD = re.compile(r"\b[A-Z]\b|[\W\d]")
_REWORDED = 0.45  # the least that two wordings of one sentence have in common
_PLAINLY_REWORDED = 0.6  # then no better likeness is looked for elsewhere
_OPENING_LETTERS = 20  # by which a sentence is found on its page
_FOOTNOTES = -1  # they are compared as one section, since each stands wherever its page ends


@dataclass(frozen=True)
class Saying:
    """A sentence, or a footnote."""

    order: int
    tokens: list[KeyedWord]
    passage: Passage  # in which it begins
    page: int
    phrases: set[str]

    @property
    def side(self) -> Side:
        return Side(text_of(self.tokens).strip(), self.page, self.passage.section)


Statements = dict[int | None, list[Saying]]  # by section
_Pair = tuple[Saying | None, Saying | None]


def statements_of(edition: Edition, tokenize: Tokenizer) -> Statements:
    """A paragraph's end does not end a sentence, since a float may have cut the paragraph."""
    pages = ["", *map(skeleton, edition.transcript.page_texts())]
    found: Statements = {}
    every = _without_contents(edition)
    running = groupby((p for p in every if p.kind in _RUNNING), lambda passage: passage.section)
    groups = [(section, list(own)) for section, own in running]
    order = 0
    for section, passages in [*groups, *((_FOOTNOTES, [p]) for p in every if p.kind == "footnote")]:
        for tokens, passage in _sentences(passages, tokenize):
            opening = skeleton(text_of(tokens))[:_OPENING_LETTERS]
            touched = (area.page for area in passage.areas if area.page < len(pages))
            page = next((page for page in touched if opening in pages[page]), passage.page)
            words = phrases(" ".join(token.key for token in tokens))
            found.setdefault(section, []).append(Saying(order, tokens, passage, page, words))
            order += 1
    return found


def prose_changes(
    old: Statements, new: Statements, sections: Mapping[int, int]
) -> list[VersionChange]:
    """What a section and its counterpart do not share is looked for in the whole paper."""
    pairs: list[_Pair] = []
    settled_old, settled_new = set[int](), set[int]()
    for was, now in [(None, None), (_FOOTNOTES, _FOOTNOTES), *sections.items()]:
        before, after = old.get(was, []), new.get(now, [])
        old_keys, new_keys = ([key_of(own.tokens) for own in side] for side in (before, after))
        for _, a, b, c, d in SequenceMatcher(
            None, old_keys, new_keys, autojunk=False
        ).get_opcodes():
            if _say_the_same(before[a:b], after[c:d]):
                settled_old.update(own.order for own in before[a:b])
                settled_new.update(own.order for own in after[c:d])
                continue
            near = paired(before[a:b], after[c:d], _likeness, _PLAINLY_REWORDED)
            for one, other in ((before[a + i], after[c + j]) for i, j in near.items()):
                settled_old.add(one.order)
                settled_new.add(other.order)
                pairs += [(one, other)] if differences(one.tokens, other.tokens) else []
    gone = [own for some in old.values() for own in some if own.order not in settled_old]
    come = [own for some in new.values() for own in some if own.order not in settled_new]
    pairs += side_by_side(gone, come, paired(gone, come, _likeness, _REWORDED))
    pairs.sort(key=lambda pair: [own.order for own in reversed(pair) if own])
    return _joined([(pair, change) for pair in pairs if (change := _change(*pair))])


def _without_contents(edition: Edition) -> list[Passage]:
    """A table of contents says only on which pages the sections are."""
    every, sections = edition.content.passages, edition.outline.sections
    pages = {passage.page for passage in every if _LEADERS.search(passage.text)}
    titles = {"", *(_NOT_A_WORD.sub("", section.title) for section in sections)}
    return [
        passage
        for passage in every
        if passage.page not in pages
        or not (_LEADERS.search(passage.text) or _NOT_A_WORD.sub("", passage.text) in titles)
    ]


def _sentences(
    passages: Sequence[Passage], tokenize: Tokenizer
) -> Iterator[tuple[list[KeyedWord], Passage]]:
    text, spans, starts = "", list[Span](), list[int]()
    for passage in passages:
        starts.append(len(text))
        text += f"{passage.marker} " if passage.kind == "item" else ""
        shift = len(text)
        spans += [s._replace(start=s.start + shift, end=s.end + shift) for s in passage.spans]
        text += passage.text.replace("\n", " ") + " "
    tokens = tokenize(text, spans)
    places = [token.start for token in tokens]
    cuts = {0, len(tokens), *(bisect_left(places, start) for start, _ in split_text(text))}
    for first, end in pairwise(sorted(cuts)):
        yield tokens[first:end], passages[max(bisect_left(starts, places[first] + 1) - 1, 0)]


def _say_the_same(old: Sequence[Saying], new: Sequence[Saying]) -> bool:
    before, after = ([token for own in side for token in own.tokens] for side in (old, new))
    return say_the_same(before, after)


def _likeness(old: Saying, new: Saying) -> float:
    return overlap(old.phrases, new.phrases)


def _change(old: Saying | None, new: Saying | None) -> VersionChange | None:
    passages = [own.passage for own in (old, new) if own]
    if not all(passage.trusted for passage in passages):
        return None
    kind = "footnote" if passages[-1].kind == "footnote" else "text"
    if not old or not new:
        return VersionChange(kind, old.side if old else None, new.side if new else None)
    if stretches := differences(old.tokens, new.tokens):
        return VersionChange(kind, old.side, new.side, stretches)
    is_of_a_page = any(passage.kind == "footnote" for passage in passages)
    return None if is_of_a_page else VersionChange(kind, old.side, new.side, how_else="moved")


def _joined(changes: list[tuple[_Pair, VersionChange]]) -> list[VersionChange]:
    """Sentences in a row that came, went or moved together are one change."""
    runs: list[tuple[_Pair, VersionChange]] = []
    for pair, change in sorted(changes, key=lambda own: own[1].how == "removed"):
        if runs and change.how == runs[-1][1].how != "changed" and _follows(runs[-1][0], pair):
            last = runs.pop()[1]
            change = replace(last, old=_both(last.old, change.old), new=_both(last.new, change.new))
        runs.append((pair, change))
    return [change for _, change in runs]


def _follows(earlier: _Pair, later: _Pair) -> bool:
    return all(
        a.order + 1 == b.order and a.passage.section == b.passage.section
        for a, b in zip(earlier, later, strict=True)
        if a and b
    )


def _both(first: Side | None, second: Side | None) -> Side | None:
    return first._replace(text=f"{first.text} {second.text}") if first and second else None
