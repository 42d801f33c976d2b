"""Writes a search in arXiv's query language. Whatever the user typed ends up inside quotes."""

import re
from dataclasses import dataclass
from datetime import date

_TOKEN = re.compile(r"\w+(?:[-'./]\w+)*")
# arXiv does not index these, so requiring one would find nothing.
_UNINDEXED = frozenset(
    "a an and are as at be but by for if in into is it no not of on or such that the their then "
    "there these they this to was will with".split()
)
_MOST_TERMS = 40


@dataclass(frozen=True)
class Search:
    words: str = ""
    categories: tuple[str, ...] = ()  # real ones; a whole archive ends in *
    authors: tuple[str, ...] = ()
    since: date | None = None

    @property
    def has_words(self) -> bool:
        return bool(_tokens(self.words))

    def query(self, title_only: bool = False) -> str:
        """All the words must occur, or else be the title."""
        parts = [self._words(title_only)] if self.has_words else []
        parts += [
            f"au:{_quoted([t])}" for name in self.authors for t in _tokens(name) if len(t) > 1
        ]
        if self.categories:
            parts.append(_grouped([f"cat:{name}" for name in self.categories], "OR"))
        if self.since and parts:
            parts.append(f"submittedDate:[{self.since:%Y%m%d}0000 TO 299912312359]")
        return " AND ".join(parts)

    def _words(self, title_only: bool) -> str:
        title = f"ti:{_quoted(_tokens(self.words))}"
        pieces = (_tokens(piece) for piece in re.findall(r'["“][^"“”]*["”]|\S+', self.words))
        terms = [tokens for tokens in pieces if tokens][:_MOST_TERMS]
        terms = [t for t in terms if len(t) > 1 or t[0].lower() not in _UNINDEXED]
        if title_only or not terms:
            return title
        everywhere = _grouped([f"all:{_quoted(tokens)}" for tokens in terms], "AND")
        return _grouped([title, everywhere], "OR") if len(terms) > 1 else everywhere


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("’", "'"))[:_MOST_TERMS]


def _quoted(tokens: list[str]) -> str:
    return f'"{" ".join(tokens).lower()}"'


def _grouped(parts: list[str], operator: str) -> str:
    return parts[0] if len(parts) == 1 else f"({f' {operator} '.join(parts)})"
