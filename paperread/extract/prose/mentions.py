"""Finds where the text refers to its own floats, equations and sections."""

import re
from collections import defaultdict
from typing import NamedTuple

from paperread.extract.float_names import FLOAT_NAMES, kind_named
from paperread.extract.prose.sentences import Sentence

_NUMBER = r"(?:(?:[A-Z][.-]?)?\d{1,3}(?:\.\d{1,3}){0,2}|[IVX]{1,5}\b(?:-[A-Z]\b)?|[A-Z]\b)"
_ITEM = rf"\(?{_NUMBER}[a-z]?\)?(?: ?\([a-z]\))?"
_NAMED = re.compile(
    rf"(?=[ACEFGLSTacefglst§])(?:\b(?i:({FLOAT_NAMES})|(eq(?:uation|n)?|gleichung)"
    r"|(?:sub)?sect?(?:ion)?|app(?:endix|endice)?)|§)(?P<plural>s?)\.? ?"
    rf"(?P<listed>{_ITEM}(?:(?:, and |, | and | & | to | ?[–-] ?){_ITEM})*)"
)
_ONE = re.compile(f"({_NUMBER})([a-z](?![a-z]))?")
_RANGE = re.compile(r"(?<![\d.])(\d+)\)? ?(?:[–-]|to) ?\(?(\d+)")
_BARE = re.compile(rf"\((?<=[a-z,.] \()({_NUMBER}[a-z]?)\)(?! [A-Z])")
_ELSEWHERE = re.compile(r" (?:of|in|from) (?:Ref\.? ?)?(?:\[\d|[A-Z]\w+ et al)")
_LONGEST_RANGE = 20

Mentions = dict[tuple[str, str], list[Sentence]]


class Mention(NamedTuple):
    kind: str  # a kind of float, "equation" or "section"
    number: str
    start: int
    end: int


def find_mentions(sentences: list[Sentence]) -> Mentions:
    """The sentences that refer to each (kind, number)."""
    found: Mentions = defaultdict(list)
    for sentence in sentences:
        for key in {(mention.kind, mention.number) for mention in mentions_in(sentence.text)}:
            found[key].append(sentence)
    return found


def mentions_in(text: str) -> list[Mention]:
    """ "Figure 2a" is given both as "2a" and as "2", since either may be the number."""
    found = []
    for named in _NAMED.finditer(text):
        if not _ELSEWHERE.match(text, named.end()):
            found += _listed(named)
    bare = [Mention("equation", number[1], *number.span()) for number in _BARE.finditer(text)]
    if bare and not {"1", "2"} <= {mention.number for mention in bare}:  # an enumeration
        found += [m for m in bare if not any(o.start <= m.start + 1 < o.end for o in found)]
    return found


def _listed(named: re.Match[str]) -> list[Mention]:
    kind = kind_named(named[1]) if named[1] else "equation" if named[2] else "section"
    start, end = named.span("listed")
    if not named["plural"] and " and " not in named["listed"]:
        end = start + len(named["listed"].partition(",")[0])
    found: list[Mention] = []
    for one in _ONE.finditer(named.string, start, end):
        begin = one.start() if found else named.start()
        found += [Mention(kind, n, begin, one.end()) for n in dict.fromkeys((one[0], one[1]))]
    for ends in _RANGE.finditer(named.string, start, end):
        between = range(int(ends[1]) + 1, min(int(ends[2]), int(ends[1]) + _LONGEST_RANGE))
        found += [Mention(kind, str(number), *ends.span()) for number in between]
    return found
