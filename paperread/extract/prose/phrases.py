"""Finds where the noun phrases and the lists of a sentence begin and end."""

import re
from itertools import pairwise

from paperread.extract.prose.tokens import quoted, tokens_of
from paperread.extract.prose.words import (
    ARTICLES,
    AUXILIARIES,
    BEFORE_VERB,
    DEFINITE,
    DETERMINERS,
    NOUNS_OR_VERBS,
    NUMERALS,
    PREPOSITIONS,
    SINGULAR_DETERMINERS,
    VERBS,
    is_content,
    is_finite_verb,
    is_plural,
    is_surely_noun,
    may_be_noun,
    singular,
)

_MOST_MODIFIERS = 5  # words before a noun
_MOST_WORDS = 14  # of a phrase with its attachments
_JOINTS = (",", "and")

Phrase = list[int]  # the positions of its tokens, which may leave some out


class Phrases:
    """One sentence. A position counts its tokens, and `words` has "$" for each formula."""

    def __init__(self, marked: str) -> None:
        self.marked = marked
        self.tokens = tokens_of(marked)
        self.words = [token.text for token in self.tokens]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def written(self, at: int) -> str:
        return self.marked[self.tokens[at].start : self.tokens[at].end]

    def text(self, phrase: Phrase) -> str:
        """The paper's own words, without a numeral or a capital that only opens them."""
        phrase = phrase[1:] if self.words[phrase[0]] in NUMERALS and phrase[1:] else phrase
        cuts = [n for n in range(1, len(phrase)) if phrase[n] != phrase[n - 1] + 1]
        runs = (phrase[a:b] for a, b in pairwise([0, *cuts, len(phrase)]))
        text = " ".join(quoted(self.marked, self.tokens[run[0] : run[-1] + 1]) for run in runs)
        is_opening = self.words[phrase[0]] in DETERMINERS
        return text[:1].lower() + text[1:] if is_opening else text

    def after(self, at: int, pattern: re.Pattern[str]) -> int | None:
        """The position after the words that match from `at` on, each with a space behind it."""
        found = pattern.match(" ".join(self.words[at : at + _MOST_WORDS]) + " ")
        return at + found[0].count(" ") if found else None

    def head(self, phrase: Phrase) -> str:
        """The noun that the rest of a phrase describes, or "" if it has none."""
        head = ""
        for word in (self.words[at] for at in phrase):
            is_attachment = word in PREPOSITIONS - {"given"} or word in ("that", "which")
            if is_attachment or (is_surely_noun(head) and word in VERBS):
                break
            if is_content(word) and not (is_surely_noun(head) and not may_be_noun(word)):
                head = word
        return head if may_be_noun(head) or head.endswith("ing") else ""

    def list_from(self, first: int) -> list[int]:
        """The formulas of "a, b and c"."""
        members = [first]
        while True:
            last = members[-1]
            following = last + (3 if self.words[last + 1 : last + 3] == [",", "and"] else 2)
            if self.word(last + 1) not in _JOINTS or self.word(following) != "$":
                return members
            is_closed = self.word(last - 1) == "and" and last != first
            if is_closed or self._opens_clause(first, following):
                return members
            members.append(following)

    def _opens_clause(self, first: int, later: int) -> bool:
        """In "a is the size of x, and y is the rest", x and y are no list."""
        verb = self.word(later + 1)
        if is_plural(self.word(first - 1)) and self.word(first - 2) in NUMERALS:
            return False
        if verb in ("is", "has", *ARTICLES) or (verb in VERBS and verb.endswith("s")):
            return True
        rest = (word for word in self.words[later:] if word not in ("$", *_JOINTS))
        has_verb = next(rest, "") in ("are", "denote", "represent")
        ends_phrase = self.word(first - 1) in PREPOSITIONS or may_be_noun(self.word(first - 1))
        follows_clause = bool({"is", "are", "denotes"} & set(self.words[:first]))
        return has_verb and ends_phrase and follows_clause and self.word(first + 1) == ","

    def ending_at(self, end: int) -> Phrase:
        """The noun phrase whose noun stands just before `end`, with its determiner."""
        head = self.word(end - 1)
        if not (may_be_noun(head) or self._is_gerund_noun(end - 1)):
            return []
        start = end - 1
        while end - start <= _MOST_MODIFIERS and self._modifies(start - 1):
            start -= 1
        edge = self.word(start - 1)
        if edge in DETERMINERS:
            return [] if self._is_verb_of(start - 1, end - 1) else list(range(start - 1, end))
        if self._is_verb_due(start):
            start += 1
        is_subject = edge == "$" or (is_plural(edge) and is_surely_noun(edge))
        is_predicate = (is_subject or edge in AUXILIARIES - {"has", "have"}) and end - start == 1
        is_led = edge in PREPOSITIONS and (is_plural(head) or end - start > 1)
        is_noun = is_surely_noun(head) or is_led
        if start == end or is_predicate or not is_noun or self._is_verb_of(start, end - 1):
            return []
        return list(range(start, end))

    def _is_gerund_noun(self, at: int) -> bool:
        """Whether a word in -ing is a noun, as in "an equal spacing"."""
        word, before = self.word(at), self.word(at - 1)
        is_led = before in DETERMINERS or (is_content(before) and not may_be_noun(before))
        return word.endswith("ing") and is_content(word) and word not in VERBS and is_led

    def _modifies(self, at: int) -> bool:
        word, before = self.word(at), self.word(at - 1)
        if word == "$":  # as in "the n × k matrix"
            return before in ARTICLES
        if word in VERBS or word == "given":
            is_participle = not is_finite_verb(word)
            is_led = before in DETERMINERS or (before in PREPOSITIONS and word.endswith("ed"))
            is_led = is_led or self.words[max(at - 2, 0) : at] == ["number", "of"]
            return before in ARTICLES or (is_participle and is_led)
        if word.endswith("ly"):
            return before in DETERMINERS
        # A plural seldom modifies: in "the model outputs scores" it is the verb.
        return is_content(word) and not is_plural(word)

    def _is_verb_due(self, at: int) -> bool:
        word, before = self.word(at), self.word(at - 1)
        if word.endswith("ing") and before == "by":
            return True
        if word.endswith("ing") and not is_surely_noun(word) and self.word(at - 2) != "number":
            return word not in ("training", "learning") and not is_surely_noun(self.word(at + 1))
        if before in ("to", "and", "$", ",", "", "first"):
            return singular(word) in NOUNS_OR_VERBS and (before in ("to", "$", "first") or not at)
        return before in BEFORE_VERB or before.endswith("ly")

    def _is_verb_of(self, start: int, last: int) -> bool:
        """Whether the last word is a verb and the rest its subject, as in "the encoder maps"."""
        word, opening = self.word(last), self.word(start - 1)
        if not is_plural(word) or last == start or not may_be_noun(self.word(last - 1)):
            return False
        if self.word(start) in SINGULAR_DETERMINERS:
            return True
        is_object = opening in PREPOSITIONS | VERBS | AUXILIARIES | NOUNS_OR_VERBS
        verb = self.word(self.list_from(last + 1)[-1] + 1)
        has_verb = verb in AUXILIARIES or (is_finite_verb(verb) and not verb.endswith("s"))
        can_be_verb = singular(word) in NOUNS_OR_VERBS or not is_surely_noun(word)
        return can_be_verb and not is_object and not has_verb

    def starting_at(self, start: int, parts: int = 1, *, runs_on: bool = False) -> Phrase:
        """The noun phrase at `start` with its attachments, or a list of up to `parts` of them.

        One that follows its verb `runs_on` through others: "is the number of times it was seen".
        """
        end, longest = start, start + _MOST_WORDS * min(parts, 2)
        while end < len(self.words):
            is_verb = is_finite_verb(self.words[end]) or self.words[end] in ("we", "it")
            is_inner_verb = runs_on and is_verb and bool(self.head(list(range(start, end))))
            if not is_inner_verb and self._ends_phrase(start, end, parts):
                break
            if end == longest:  # stop before its last attachment
                cuts = (at for at in range(end, start, -1) if self.words[at] in PREPOSITIONS)
                end = next(cuts, end)
                break
            is_short_aside = self.words[end] == "(" and self.word(end + 2) == ")"
            end += 3 if is_short_aside and end + 3 <= longest else 1
        while end > start and not self._can_end(end - 1):
            end -= 1
        return list(range(start, end))

    def _can_end(self, at: int) -> bool:
        word = self.words[at]
        is_gerund = word.endswith("ing") and word not in VERBS and is_content(word)
        is_predicate = is_content(word) and self.word(at - 1) in AUXILIARIES
        is_noun = may_be_noun(word) or (is_finite_verb(word) and self.word(at - 1) in DETERMINERS)
        return is_noun or word == "$" or word.isdigit() or is_gerund or is_predicate

    def _ends_phrase(self, start: int, at: int, parts: int) -> bool:
        word, before, following = self.words[at], self.word(at - 1), self.word(at + 1)
        if word in _JOINTS:
            is_between_adjectives = is_content(before) and not self._can_end(at - 1)
            if (
                parts == 1
                and (following in PREPOSITIONS or word == ",")
                and not is_between_adjectives
            ):
                return True
            return self._is_clause(at + 2 if following == "and" else at + 1)
        if word == "(":
            return self.word(at + 2) != ")" or not is_content(self.word(at + 3))
        is_purpose = word == "to" and is_finite_verb(following) and self.word(at + 2) == "that"
        if is_purpose or (word == "which" and before in PREPOSITIONS):
            return True
        if word in ("that", "which"):
            return at == start or not self.head(list(range(start, at)))
        if word in ("defined", "given", "described", "introduced", "shown", "as", "using"):
            return at > start and before not in DETERMINERS
        if is_finite_verb(word) and word not in AUXILIARIES:
            return (
                not {"to", "that", "which"} & set(self.words[start:at])
                and before not in DETERMINERS
            )
        is_inside = word in PREPOSITIONS | DETERMINERS or word in ("$", "or") or word.isdigit()
        is_adverb = word.endswith("ly") and word != "respectively"
        return not (is_inside or is_adverb or is_content(word))

    def _is_clause(self, start: int) -> bool:
        """Whether what follows a comma or "and" has a verb of its own, or is the next gloss."""
        if self.word(start) == "$":
            last = self.list_from(start)[-1]
            is_listed = self.word(last + 1) in (",", ".", "", "respectively")
            return not is_listed or "=" in self.written(start)
        if self.word(start).endswith("ed") and self.word(start + 1) in PREPOSITIONS:
            return True  # ", derived from"
        if self.word(start) in VERBS | BEFORE_VERB:
            return is_finite_verb(self.word(start)) or self.word(start) in BEFORE_VERB
        for at in range(start, len(self.words)):
            word = self.words[at]
            if is_finite_verb(word) and self.word(at - 1) not in ("to", *DETERMINERS):
                return True
            if word == "$" and self.word(at + 1) in ARTICLES:
                return True
            if not (is_content(word) or word in DETERMINERS | PREPOSITIONS or word == "$"):
                break
        return False

    def subject_before(self, end: int) -> Phrase:
        """The noun phrase that opens the clause before `end`, with its attachments."""
        start = end
        while end - start <= _MOST_WORDS and not is_finite_verb(word := self.word(start - 1)):
            if not (is_content(word) or word in PREPOSITIONS | DETERMINERS or word == "$"):
                break
            start -= 1
        while end > start and self.words[end - 1] == "$" and may_be_noun(self.word(end - 2)):
            end -= 1
        if any(a == "$" and is_plural(b) for a, b in pairwise(self.words[start:end])):
            return []  # The plural is likely its verb.
        opening = self.word(start)
        is_opening = opening in DEFINITE | SINGULAR_DETERMINERS - {"this"} or (
            start == 0 and is_content(opening) and opening not in VERBS
        )
        return list(range(start, end)) if is_opening and end - start <= _MOST_WORDS else []

    def shares(self, phrase: Phrase, count: int) -> list[Phrase]:
        """What each of `count` symbols takes of "the width and the height"; none if unclear."""
        parts: list[Phrase] = [[]]
        for at in phrase:
            if self.words[at] not in _JOINTS:
                parts[-1].append(at)
            elif parts[-1]:
                parts.append([])
        if count == 1 or len(parts) == 1:
            return [phrase] * count
        attachment = next((at for at in parts[0] if self.words[at] in PREPOSITIONS), None)
        if attachment and is_plural(self.head(parts[0])):
            # In "the means of x and of y", the parts share their noun.
            if len(parts) == count and all(self.words[p[0]] in PREPOSITIONS for p in parts[1:]):
                return [parts[0], *([*range(phrase[0], attachment), *p] for p in parts[1:])]
            if len(parts) != count or self.words[parts[1][0]] not in ARTICLES:
                return [phrase] * count
        if len(parts) > count and any(self.words[at] in PREPOSITIONS for at in parts[count - 1]):
            parts = [*parts[: count - 1], list(range(parts[count - 1][0], phrase[-1] + 1))]
        if len(parts) != count:
            return []
        return [*(self._completed(part, parts[-1]) for part in parts[:-1]), parts[-1]]

    def _completed(self, part: Phrase, last: Phrase) -> Phrase:
        """In "the input and output vectors", the first part lacks the noun of the last."""
        own, head = self.head(part), self.head(last)
        if not head or self.words[last[0]] in (head, *DETERMINERS):
            return part
        is_pair = self.word(last[0] - 2) != "," and self.word(part[0] - 1) != ","
        has_attachment = any(self.words[at] in PREPOSITIONS for at in part)
        is_modifier = is_pair and is_plural(head) and not is_plural(own) and not has_attachment
        shared = last[[self.words[at] for at in last].index(head) :]
        return part + shared if is_modifier or not own else part
