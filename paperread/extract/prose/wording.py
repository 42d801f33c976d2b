"""Finds where the lists and the phrases of a sentence begin and end."""

import re
from functools import cached_property

from paperread.extract.prose.phrases import (
    ARTICLES,
    DETERMINERS,
    PREPOSITIONS,
    VERBS,
    Token,
    is_content,
    is_noun,
    tokens_of,
)

MOST_WORDS = 14  # words
_CLAUSE_WORDS = frozenset(
    "where which while whereas such so respectively i.e. e.g. is are was were we then whose but"
    " because since if when can will has have defined given described introduced shown".split()
)


class Wording:
    def __init__(self, marked: str) -> None:
        self._marked = marked

    @cached_property
    def _tokens(self) -> list[Token]:
        return tokens_of(self._marked)

    @cached_property
    def _words(self) -> list[str]:
        return [token.text for token in self._tokens]

    def _word(self, position: int) -> str:
        return self._words[position] if 0 <= position < len(self._words) else ""

    def _list_around(self, at: int) -> tuple[int, int]:
        """The first and the last of "a, b and c"."""
        ends = []
        for step in (-1, 1):
            end = at
            while True:
                gap = 1
                while self._word(end + step * gap) in (",", "and") and gap < 3:
                    gap += 1
                following = end + step * gap
                if (
                    gap == 1
                    or self._word(following) != "$"
                    or self._parts_clauses(*sorted((end, following)))
                ):
                    break
                end = following
            ends.append(end)
        return ends[0], ends[1]

    def _parts_clauses(self, one: int, other: int) -> bool:
        """In "the size of x, and y is …", x and y are no list."""
        verb = other + 1
        while self._word(verb) in (",", "and", "$"):
            verb += 1
        if self._word(other + 1) in ("is", "denotes", "represents"):
            return True
        before = self._word(one - 1)
        ends_clause = before in PREPOSITIONS - {"with", "by", "as"} or is_noun(before)
        is_comma = self._word(one + 1) == "," and "is" in self._words[:one]
        return ends_clause and is_comma and self._word(verb) in ("are", "denote", "represent")

    def _following(self, position: int, pattern: re.Pattern[str]) -> int | None:
        found = pattern.match(" ".join(self._words[position : position + 6]) + " ")
        return position + found[0].count(" ") if found else None

    def _end_of_phrase(self, start: int) -> int:
        end, depth = start, 0
        has_list = "respectively" in self._words[start:]
        most = 2 * MOST_WORDS if has_list else MOST_WORDS
        while end < len(self._words) and end - start < most:
            word, following = self._words[end], self._word(end + 1)
            depth += (word == "(") - (word == ")")
            is_aside = word == "(" and end > start + 1
            is_next_gloss = word == "and" and (
                following == "$" and self._word(end + 2) not in (",", ".", "")
            )
            is_comma = word == "," and not (has_list and following not in ("respectively", "$"))
            is_clause = word in _CLAUSE_WORDS and end > start + 1 and not depth
            if (
                depth < 0
                or word in (".", ";", ":")
                or is_aside
                or is_next_gloss
                or is_comma
                or is_clause
            ):
                break
            if (
                word == "that"
                or (word == "and" and following in VERBS)
                or (word == "to" and following in VERBS)
            ):
                break
            end += 1
        else:
            if end < len(self._words):  # too long: stop before its last preposition
                end = next(
                    (n for n in range(end - 1, start, -1) if self._words[n] in PREPOSITIONS), end
                )
        while end > start and not (
            is_noun(self._words[end - 1])
            or self._words[end - 1] in ("$", ")")
            or self._words[end - 1].isdigit()
        ):
            end -= 1
        return end

    def _subject_before(self, end: int) -> tuple[int, int] | None:
        """The noun phrase that a clause opens with, and the prepositional phrases after it."""
        start = end
        while start and end - start < MOST_WORDS:
            word = self._words[start - 1]
            if not (is_content(word) or word in PREPOSITIONS | DETERMINERS | {"$", "and"}):
                break
            if word in VERBS and not re.search("(ed|ing)$", word):
                break
            start -= 1
        while start < end and self._words[start] in PREPOSITIONS | {"and", "$"}:
            start += 1
        while end > start and self._words[end - 1] == "$":
            end -= 1
        is_opening = start == 0 or self._word(start) == "the"
        return (start, end) if is_opening and start < end and end - start < MOST_WORDS else None

    def _share(self, start: int, end: int, member: int, members: int) -> list[slice]:
        """Of "a and b are the width and the height", each takes its own part."""
        cuts = [n for n in range(start, end) if self._words[n] in (",", "and")]
        edges = zip([start, *(cut + 1 for cut in cuts)], [*cuts, end], strict=True)
        parts = [(a, b) for a, b in edges if a < b]
        if members == 1 or len(parts) != members:
            return [slice(start, end)]
        own = parts[member]
        # In "the input and output sizes", the first part has no noun of its own.
        is_short = len([w for w in self._words[slice(*own)] if w not in ARTICLES]) == 1
        last = self._words[slice(*parts[-1])]
        shares_noun = len([w for w in last if w not in ARTICLES]) > 1 and last[0] not in ARTICLES
        has_preposition = any(word in PREPOSITIONS for word in last[:2])
        if is_short and shares_noun and not has_preposition and own != parts[-1]:
            return [slice(*own), slice(parts[-1][0] + 1, end)]
        return [slice(*own)]
