"""Finds where each reference is cited, and weighs how much the text leans on it."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from paperread.extract.prose.sentences import Sentence
from paperread.model.notation import END, SUP, skeleton
from paperread.model.outline import Reference, Role

_BRACKETS = re.compile(r"\[([^\[\]]{1,120})\]")
_RAISED = re.compile(f"(?<=[A-Za-z.,)]){SUP}([\\d,–-]+){END}")
_SURNAME = r"[^\W\da-z_][\w’'-]+"
_AUTHOR_YEAR = re.compile(
    rf"({_SURNAME})(?: et al\.?| (?:and|&) (?:[a-z]+ )*({_SURNAME})"
    rf"|, {_SURNAME},? (?:and|&) {_SURNAME})?"
    r"(?:’s)?,? [(\[]?((?:18|19|20)\d\d[a-z]?(?:[,;] ?(?:(?:19|20)\d\d[a-z]?|[a-z])\b)*)"
)
_RELIANCE = re.compile(
    r"(?i)\b(we (use|adopt|follow|employ|build|extend|apply|compare)|following|based on|inspired"
    r"|as in|similar to|(introduced|proposed|described) (in|by))\b"
)
_ROLE_WEIGHT: dict[Role, float] = {"related": 0.5, "introduction": 0.8, "back": 0.2}


class CitedWork(NamedTuple):
    reference: int
    start: int  # in the sentence's text
    company: int  # how many works are cited in the same breath


class Citer:
    """Resolves the citations of one paper, whether by number, by key or by author and year."""

    def __init__(self, references: list[Reference], sentences: list[Sentence]) -> None:
        self._labels: dict[str, int] = {}
        self._works: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        for index, reference in enumerate(references):
            self._labels.setdefault(skeleton(reference.label), index)
            named = re.fullmatch(r"(.+?)(?: et al\.| and (.+))?, (\d{4}[a-z]?)", reference.label)
            if named:
                first = skeleton(named[1].split()[-1])
                self._works[first, named[3]].append((index, skeleton(named[2] or "")))
        bracketed = sum(len(self._by_label(sentence.text)) for sentence in sentences)
        self._raised = not self._works and bracketed < len(references) / 4

    def cited_in(self, sentence: Sentence) -> list[CitedWork]:
        if self._works:
            return self._by_author(sentence.text)
        if self._raised:
            lists = _RAISED.findall(sentence.marked)
            return [c._replace(start=-1) for one in lists for c in self._by_label(f"[{one}]")]
        return self._by_label(sentence.text)

    def _by_label(self, text: str) -> list[CitedWork]:
        found = []
        for brackets in _BRACKETS.finditer(text):
            if re.match(r"0[,.]|−", brackets[1]) or text[: brackets.start()].endswith(
                ("∈ ", "In", "Out")
            ):
                continue  # an interval
            labels = []
            for part in re.split("[,;]", brackets[1]):
                if span := re.fullmatch(r" ?(\d{1,3}) ?[–-] ?(\d{1,3})", part):
                    labels += [str(n) for n in range(int(span[1]), int(span[2]) + 1)]
                else:
                    labels.append(skeleton(part))
            known = [self._labels[label] for label in labels if label in self._labels]
            found += [CitedWork(index, brackets.start(), len(known)) for index in known]
        return found

    def _by_author(self, text: str) -> list[CitedWork]:
        found = []
        for cited in _AUTHOR_YEAR.finditer(text) if re.search(r"\d{4}", text) else ():
            year = ""
            for part in re.split("[,;] ?", cited[3]):
                year = part if len(part) > 1 else year[:4] + part
                works = self._works.get((skeleton(cited[1]), year), [])
                second = skeleton(cited[2] or "")
                best = [
                    index
                    for index, other in works
                    if other.endswith(second) and bool(other) == bool(second)
                ]
                found += [(index, cited.start()) for index in (best or [w[0] for w in works])[:1]]
        return [
            CitedWork(i, at, sum(abs(at - other) < 70 for _, other in found)) for i, at in found
        ]


def weigh(
    references: list[Reference], sentences: list[Sentence], roles: list[Role], citer: Citer
) -> list[Reference]:
    """A work counts for more when it is cited alone, relied on, and in many sections."""
    weights: dict[int, list[float]] = defaultdict(list)
    sections: dict[int, set[int]] = defaultdict(set)
    for sentence in sentences:
        for citation in citer.cited_in(sentence):
            weight = 1 / citation.company**0.7 * (1.6 if _RELIANCE.search(sentence.text) else 1)
            if sentence.section is not None:
                weight *= _ROLE_WEIGHT.get(roles[sentence.section], 1.0)
                sections[citation.reference].add(sentence.section)
            weights[citation.reference].append(weight * (0.5 if sentence.kind != "body" else 1))
    return [
        replace(
            reference,
            citations=len(weights[index]),
            sections=tuple(sorted(sections[index])),
            weight=round(sum(weights[index]) + 0.3 * max(len(sections[index]) - 1, 0), 2),
        )
        for index, reference in enumerate(references)
    ]
