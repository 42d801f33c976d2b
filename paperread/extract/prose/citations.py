"""Finds where each reference is cited, and weighs how much the text leans on it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from paperread.extract.prose.sentences import Sentence
from paperread.model.citing import Bibliography, CitedWork
from paperread.model.notation import END, SUP
from paperread.model.outline import Quote, Reference, Role

_RAISED = re.compile(f"(?<=[A-Za-z.,)]){SUP}([\\d,–-]+){END}")
_BRACKETED = re.compile(r"\[\w")
_RELIANCE = re.compile(
    r"(?i)\b(we (use|adopt|follow|employ|build|extend|apply|compare)|following|based on|inspired"
    r"|as in|similar to|(introduced|proposed|described) (in|by))\b"
)
_ROLE_WEIGHT: dict[Role, float] = {"related": 0.5, "introduction": 0.8, "back": 0.2}


class Citer(Bibliography):
    """Also resolves the raised numbers by which some journals cite."""

    def __init__(self, references: Sequence[Reference], texts: list[str]) -> None:
        super().__init__(references)
        enough, bracketed = len(references) / 4, 0
        for text in filter(_BRACKETED.search, () if self.is_by_author else texts):
            bracketed += len(self.cited_in(text)) if bracketed < enough else 0
        self._raised = not self.is_by_author and bracketed < enough

    def raised_in(self, marked: str) -> list[CitedWork]:
        """Their places are in the marked text."""
        return [
            work._replace(start=-1, own=mark.span())
            for mark in (_RAISED.finditer(marked) if self._raised else ())
            for work in self.cited_in(f"[{mark[1]}]")
        ]

    def in_sentence(self, sentence: Sentence) -> list[CitedWork]:
        return self.raised_in(sentence.marked) or self.cited_in(sentence.text)


def weigh(
    references: list[Reference], sentences: list[Sentence], roles: list[Role], citer: Citer
) -> list[Reference]:
    """A work counts for more when it is cited alone, relied on, and in many sections."""
    weights: dict[int, list[float]] = defaultdict(list)
    sections: dict[int, set[int]] = defaultdict(set)
    quotes: dict[int, list[Quote]] = defaultdict(list)
    for sentence in sentences:
        for citation in citer.in_sentence(sentence):
            weight = 1 / citation.company**0.7 * (1.6 if _RELIANCE.search(sentence.text) else 1)
            if sentence.section is not None:
                weight *= _ROLE_WEIGHT.get(roles[sentence.section], 1.0)
                sections[citation.reference].add(sentence.section)
            weights[citation.reference].append(weight * (0.5 if sentence.kind != "body" else 1))
            quotes[citation.reference].append(sentence.quote)
    return [
        replace(
            reference,
            citations=len(weights[index]),
            sections=tuple(sorted(sections[index])),
            weight=round(sum(weights[index]) + 0.3 * max(len(sections[index]) - 1, 0), 2),
            cited_in=tuple(sorted(dict.fromkeys(quotes[index]), key=lambda quote: quote.page)),
        )
        for index, reference in enumerate(references)
    ]
