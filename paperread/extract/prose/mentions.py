"""Finds where the text refers to its figures, tables and equations."""

import re
from collections import defaultdict

from paperread.extract.prose.sentences import Sentence

_NUMBER = r"(?:(?:[A-Z][.-]?)?\d{1,3}(?:\.\d{1,3}){0,2}|[IVX]{1,5}\b)"
_ITEM = rf"\(?{_NUMBER}[a-z]?\)?(?: ?\([a-z]\))?"
_NAMED = re.compile(
    r"\b(?i:(fig|tab|eq)(?:ure|le|uation|n)?(s?))\.? ?"
    rf"({_ITEM}(?:(?:, and |, | and | & | to | ?[–-] ?){_ITEM})*)"
)
_BARE = re.compile(rf"(?<=[a-z,.] )\(({_NUMBER}[a-z]?)\)(?! [A-Z])")
_ELSEWHERE = re.compile(r" (?:of|in|from) (?:Ref\.? ?)?(?:\[\d|[A-Z]\w+ et al)")
_KINDS = {"fig": "figure", "tab": "table", "eq": "equation"}

Mentions = dict[tuple[str, str], list[Sentence]]


def find_mentions(sentences: list[Sentence]) -> Mentions:
    """The sentences that refer to each (kind, number)."""
    found: Mentions = defaultdict(list)
    for sentence in sentences:
        text, keys = sentence.text, set()
        for named in _NAMED.finditer(text):
            if not _ELSEWHERE.match(text, named.end()):
                kind = _KINDS[named[1].lower()]
                keys |= {(kind, number) for number in _numbers(named[3], plural=bool(named[2]))}
        bare = _BARE.findall(text)
        if not ("1" in bare and "2" in bare):  # an enumeration
            keys |= {("equation", number) for number in bare}
        for key in keys:
            found[key].append(sentence)
    return found


def _numbers(listed: str, *, plural: bool) -> list[str]:
    if not plural and " and " not in listed:
        listed = listed.partition(",")[0]
    numbers = re.findall(_NUMBER, listed) + re.findall(_NUMBER + "[a-z]", listed)
    for first, last in re.findall(r"(?<![\d.])(\d+)\)? ?(?:[–-]|to) ?\(?(\d+)", listed):
        numbers += map(str, range(int(first), min(int(last), int(first) + 20)))
    return numbers
