"""Resolves a citation, as a paper prints it or a reader types it, to the paper's references."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from paperread.model.notation import skeleton
from paperread.model.outline import Reference

_BRACKETS = re.compile(r"\[([^\[\]]{1,120})\]")
_PART = re.compile(r"[^,; ][^,;]*")
_RANGE = re.compile(r"(\d{1,3}) ?[–-] ?(\d{1,3})")
_AMOUNT = re.compile(r"[+−-]\d+|[+−-]?\d*\.\d+|\d+[%°′]")
_SURNAME = r"[^\W\da-z_][\w’'-]+"
_AUTHOR_YEAR = re.compile(
    rf"({_SURNAME})(?: et al\.?| (?:and|&) (?:[a-z]+ )*({_SURNAME})"
    rf"|, {_SURNAME},? (?:and|&) {_SURNAME})?"
    r"(?:’s)?,? [(\[]?((?:18|19|20)\d\d[a-z]?(?:[,;] ?(?:(?:19|20)\d\d[a-z]?|[a-z])\b)*)"
)
_YEAR = re.compile(r"(?:18|19|20)\d\d")
_AUTHORS_CHARACTERS = 90  # before a year
_ONE_BREATH_CHARACTERS = 70
_TYPED = re.compile(r"[(\[]?(\D+?)[,. (\[]+((?:18|19|20)\d\d)([a-z]?)[)\]]*")


class CitedWork(NamedTuple):
    reference: int
    start: int  # of the whole citation in the text
    company: int  # how many works are cited in the same breath
    own: tuple[int, int]  # the part that names this work


class Bibliography:
    """Finds the citations in a paper's text, whether by number, by key or by author and year."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._labels: dict[str, int] = {}
        self._works: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        for index, reference in enumerate(references):
            self._labels.setdefault(skeleton(reference.label), index)
            named = re.fullmatch(r"(.+?)(?: et al\.| and (.+))?, (\d{4}[a-z]?)", reference.label)
            if named and named[1].split():
                first = skeleton(named[1].split()[-1])
                self._works[first, named[3]].append((index, skeleton(named[2] or "")))

    @property
    def is_by_author(self) -> bool:
        return bool(self._works)

    def cited_in(self, text: str) -> list[CitedWork]:
        return self._by_author(text) if self._works else self._by_label(text)

    def _by_label(self, text: str) -> list[CitedWork]:
        found = []
        for brackets in _BRACKETS.finditer(text):
            start = brackets.start()
            if re.match(r"0[,.]|−", brackets[1]) or text.endswith(("∈ ", "In", "Out"), 0, start):
                continue  # an interval, or the prompt of a notebook
            known = []
            for part in _PART.finditer(text, *brackets.span(1)):
                if _AMOUNT.fullmatch(part[0]):
                    continue
                labels = [skeleton(part[0])]
                if ends := _RANGE.fullmatch(part[0]):
                    labels = [str(number) for number in range(int(ends[1]), int(ends[2]) + 1)]
                known += [(self._labels[n], part.span()) for n in labels if n in self._labels]
            found += [CitedWork(index, start, len(known), own) for index, own in known]
        return found

    def _by_author(self, text: str) -> list[CitedWork]:
        found, done = [], 0
        for dated in _YEAR.finditer(text):
            begin = max(done, dated.start() - _AUTHORS_CHARACTERS)
            cited = _AUTHOR_YEAR.search(text, begin) if dated.start() >= done else None
            if not cited:
                continue
            year, start, done = "", cited.start(), cited.end()
            for part in _PART.finditer(text, *cited.span(3)):
                own = (part.start() if year else start, part.end())
                year = part[0] if len(part[0]) > 1 else year[:4] + part[0]
                found += [(i, start, own) for i in self._matching(cited[1], cited[2], year)[:1]]
        starts = [start for _, start, _ in found]
        return [
            CitedWork(index, at, sum(abs(at - s) < _ONE_BREATH_CHARACTERS for s in starts), own)
            for index, at, own in found
        ]

    def _matching(self, first: str, second: str | None, year: str) -> list[int]:
        works, wanted = self._works.get((skeleton(first), year), []), skeleton(second or "")
        best = [i for i, other in works if other.endswith(wanted) and bool(other) == bool(wanted)]
        return best or [index for index, _ in works]


def cited_works(citation: str, references: Sequence[Reference]) -> list[Reference]:
    """The works for "[13]", "[2, 5-7]" or "Devlin et al., 2019". Each has its citing sentences.

    Authors and a year also find a work that the paper cites by number.
    """
    citation = " ".join(citation.split())
    found = [work.reference for work in Bibliography(references).cited_in(citation)]
    if found:
        return [references[index] for index in dict.fromkeys(found)]
    typed = _TYPED.fullmatch(citation)
    if not typed:
        return []
    names = re.split(r",| and | & ", re.sub(r"(?i)\bet\.? al\b\.?", "", typed[1]))
    surnames = [skeleton(name.split()[-1]) for name in names if name.split()]
    return [
        reference
        for reference in references
        if reference.year == int(typed[2]) and _is_by(reference, surnames)
        if not typed[3] or reference.label.endswith(typed[2] + typed[3])
    ]


def _is_by(reference: Reference, surnames: list[str]) -> bool:
    authors = reference.text.partition(reference.title)[0] if reference.title else reference.text
    first = re.split(r",| and | & |(?<=\w\w)\. ", authors, maxsplit=1)[0]
    leads = bool(surnames) and surnames[0] in map(skeleton, first.split())
    return leads and set(surnames) <= set(map(skeleton, authors.split()))
