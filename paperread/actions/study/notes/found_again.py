"""Finds in a new version of a paper what notes on an old one name: steps, highlights, equations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from paperread.actions.discover.versions.differences import is_printed_alike
from paperread.actions.discover.versions.pairing import Counterparts, overlap, phrases
from paperread.actions.discover.versions.wording import Tokenizer, key_of
from paperread.actions.study.code.reproduction import TASK_PREFIX
from paperread.actions.study.understanding.structure import Edition
from paperread.actions.study.understanding.word_search import WordSearch
from paperread.model.equation_labels import labels_of
from paperread.model.highlight import Highlight
from paperread.model.notation import skeleton
from paperread.model.outline import Outline
from paperread.model.transcript import FORMULA, OMISSION, Transcript, unbroken_runs
from paperread.notes.markdown import slug
from paperread.notes.schedule import anchors_of
from paperread.notes.typed_equations import TypedEquation
from paperread.reproduce.tasks import function_names, name_for

_CONTEXT_WORDS = 12  # on each side of a highlight
_SAME_CONTEXT = 0.4
_TELLING_WORDS = 8  # so many are the same passage, whatever stands around them
_END_WORDS = 4  # by which a passage is found whose citations were renumbered
_SLACK_WORDS = 12  # that it may have gained by that


class FoundAgain:
    def __init__(self, old: Edition, new: Edition) -> None:
        self._old, self._new = old, new
        self._counterparts = Counterparts(old, new)
        self._old_search, self._new_search = WordSearch(old.transcript), WordSearch(new.transcript)
        self._tokenize_old = Tokenizer(old.outline, self._counterparts.new_numbers())
        self._tokenize_new = Tokenizer(new.outline, {})

    def names(self) -> dict[str, str]:
        """What the notes call each thing that both versions have, before and after."""
        old, new = _names(self._old.outline), _names(self._new.outline)
        pairs = dict(self._counterparts.pairs)
        pairs["equation"] = pairs.get("equation", {}) | self._in_sentences()
        return {
            was: now
            for kind, indices in pairs.items()
            for one, other in indices.items()
            for was, now in zip(old.get((kind, one), ()), new.get((kind, other), ()), strict=False)
        }

    def equation(self, typed: TypedEquation) -> TypedEquation | None:
        """Only if it is printed as it was, since the LaTeX would be the old one's otherwise."""
        old, new, counterparts = self._old.outline, self._new.outline, self._counterparts
        named = [
            index
            for index, label in enumerate(labels_of(old))
            if label.lower() == typed.label.lower()
            if typed.page in (None, old.equations[index].page)
        ]
        if len(named) != 1:
            return None
        index = counterparts.pairs.get("equation", {}).get(named[0])
        if index is None:
            index = self._in_sentences().get(named[0])
        elif not is_printed_alike(
            counterparts.old["equation"][named[0]], counterparts.new["equation"][index]
        ):
            return None
        if index is None:
            return None
        return TypedEquation(labels_of(new)[index], new.equations[index].page, typed.latex)

    def highlight(self, highlight: Highlight) -> Highlight | None:
        """None unless all its words are there, and among the same neighbours if they are few."""
        old, new = self._old.transcript, self._new.transcript
        if runs := unbroken_runs(self._old_search.locate(highlight)):
            places = [place for run in runs if (place := self._same_words(run))]
            if len(places) < len(runs):
                return None
            pairs = zip(runs, places, strict=True)
            is_reworded = any(
                skeleton(old.text_of(a)) != skeleton(new.text_of(b)) for a, b in pairs
            )
            is_whole = OMISSION not in highlight.quote and FORMULA not in highlight.quote
            if is_reworded and is_whole:
                highlight = replace(highlight, quote=new.text_of(places[0]))
        elif len(places := self._new_search.find(highlight.quote)) != 1:
            return None
        first = places[0].start
        return replace(highlight, page=new.words[first].page, start=new.offset_of(first))

    def _same_words(self, run: range) -> range | None:
        old, new = self._old.transcript, self._new.transcript
        places = [*self._renumbered(run)] or self._new_search.find(old.text_of(run))
        around = _context(old, run)
        scored = ((overlap(around, _context(new, place)), place) for place in places)
        score, best = max(scored, key=lambda own: own[0], default=(0.0, None))
        return best if score >= _SAME_CONTEXT or len(run) >= _TELLING_WORDS else None

    def _renumbered(self, run: range) -> Iterator[range]:
        """The places that say the same, if the words cite or refer to anything."""
        old, new = self._old.transcript, self._new.transcript
        wanted = key_of(self._tokenize_old(old.text_of(run)))
        if "⟨" not in wanted:
            return
        worded = (run[n : n + _END_WORDS] for n in range(len(run)))
        probe = next((own for own in worded if not re.search(r"\d", old.text_of(own))), None)
        for found in self._new_search.find(old.text_of(probe)) if probe else ():
            lead = probe.start - run.start if probe else 0
            starts = range(
                max(found.start - lead - (_SLACK_WORDS if lead else 0), 0), found.start + 1
            )
            lengths = range(max(len(run) - _SLACK_WORDS, 1), len(run) + _SLACK_WORDS)
            for start, length in product(starts, lengths):
                place = range(start, min(start + length, len(new.words)))
                if key_of(self._tokenize_new(new.text_of(place))) == wanted:
                    yield place
                    break

    def _in_sentences(self) -> dict[int, int]:
        old, new = (
            {own.text: n for n, own in enumerate(edition.outline.equations) if own.in_sentence}
            for edition in (self._old, self._new)
        )
        return {index: new[text] for text, index in old.items() if text in new}


def _context(transcript: Transcript, words: Sequence[int]) -> set[str]:
    first = transcript.between(words[0], max(words[0] - _CONTEXT_WORDS, 0)).start
    last = min(words[-1] + _CONTEXT_WORDS, len(transcript.words) - 1)
    return phrases(transcript.text_of(range(first, transcript.between(words[-1], last).stop)))


def _names(outline: Outline) -> dict[tuple[str, int], list[str]]:
    """By a thing's kind and index: its step in the second pass, and its part in another."""
    names = {place: [f"read.{anchor}"] for place, anchor in anchors_of(outline).items()}
    others = {
        "figure": [f"survey.figure-{slug(own.number)}" for own in outline.figures],
        "equation": [TASK_PREFIX + name for name in function_names(outline)],
        "table": [TASK_PREFIX + name_for("table", own.number) for own in outline.tables],
        "algorithm": [TASK_PREFIX + name_for(own.kind, own.number) for own in outline.algorithms],
    }
    for kind, some in others.items():
        for index, name in enumerate(some):
            names.setdefault((kind, index), []).append(name)
    return names
