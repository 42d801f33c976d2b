"""Finds the sentences that say what a figure or a table shows, and do not only point at it.

They stand in its caption, where the text names it, or just after that. For a plot or a table a
finding states an outcome. For a diagram it says what the parts are or do.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from paperread.extract.float_names import FLOAT_NAMES
from paperread.extract.prose.mentions import mentions_in
from paperread.extract.prose.sentences import Sentence
from paperread.extract.prose.stems import repeats, stems
from paperread.model.outline import Quote
from paperread.model.own_work import own_among

_MOST = 3
_TELLING = 3  # points, for an outcome or a description
_OF_THEIR_METHOD = 0.75  # points more, for an outcome that names it
_SURE = 4.25  # points, that any but the first must have
_QUOTED_CHARACTERS = range(25, 480)
_FOLLOWING = 8  # sentences after the one that names it, which may still be about it
_FOLLOWING_A_DIAGRAM = 2
_TO_A_TURN = 2  # sentences
_DESCRIBING_WORDS = 9  # at the least
_SHARED_WORDS = 2  # with the caption or the labels, tie a later sentence to a diagram

_FLOAT = rf"(?i:{FLOAT_NAMES})s?\.? ?[A-Z]?\.?[\dIVX]+"
_DISPLAYS = (
    r"(?:show|illustrat|present|depict|compar|plot|summari[sz]|report|giv|provid|list|display"
    r"|visuali[sz]|contain|demonstrat|describ|outlin|sketch|detail|includ|examin|stud[iy]|analy[sz]"
    r"|evaluat|investigat|explor|represent|highlight|draw|ablat|measur)"
    r"(?:e?s|e?d|[en])?"
)
_AN_OBJECT = r"(?! (?:(?:in|on) \S+ \S+ )?that\b)"
# Each covers a clause that says only what is there, or what was done.
_POINTS = re.compile(
    rf"(?:{_FLOAT}[^,;:]{{0,40}}?|\b(?:[Ww]e|figure|table|plots?|panel)) (?:\w+ly |also |then |now "
    rf"|first |further |next )?{_DISPLAYS}\b{_AN_OBJECT}.*?"
    r"(?=[;:] |, (?:where|which|showing|highlighting|indicating|demonstrating"
    r"|and (?:we|it|find|observe))\b"
    r"| and (?:find|found|observe|show that)|$)"
    rf"|^(?![Aa]s )[^;:]*\b(?:is|are|be|were|was) (?:\w+ly |also )?(?:{_DISPLAYS}|seen|found)"
    rf" (?:in|on|by) (?:\w+ ){{0,5}}{_FLOAT}\S*(?: \([\w ]+\)| and .{{1,12}})?(?=[,;:.]|$)"
    rf"|^.* and (?:report|show|plot|present) [^,;]{{0,60}} in {_FLOAT}"
    rf"|(?:^|; )(?:(?:Please )?[Ss]ee|(?:Please |We )?refer) [^;]*"
    rf"|\((?:see )?{_FLOAT}[^()]*(?:\(\w+\))?\)"
)
_MORE = "(?:high|low|fast|slow|larg|small|great|strong|weak|quick|smooth|sharp|clos|short)er"
_CHANGE = (
    "(?:increas|decreas|improv|degrad|converg|diverg|saturat|reduc|achiev|deteriorat|stabili[sz]"
    "|declin|correlat|fluctuat|alleviat|eliminat)"
)
_OUTCOME = re.compile(
    r"(?i)(?<!\bto )(?<!\bfor )\b(?:(?:out|under)perform\w*|surpass\w*|exceed(?:s|ed)|beats?"
    r"|superior|inferior|better|worse|(?:the|performs?|works?) (?:best|worst)|highest|lowest"
    rf"|fastest|{_MORE}(?= than|[,.;]| \w+(?: \w+)? than)|(?:more|less) (?:\w+ ){{1,3}}than"
    rf"|(?:is|are|has|have|having|much|yields?|gives?) (?:\w+ly )?{_MORE}|be (?:\w+ly )?{_CHANGE}ed"
    rf"|{_CHANGE}(?:es|ed(?= [\w%]+ ?[,.]| by| from| to| with| when| as)|e(?= [a-z]))"
    r"|drops|grows|rises|falls|peaks|plateaus|reaches|attains|boosts|hurts|helps|suffers?|fails?"
    r"|overfits?|scales (?:linearly|well|with)|leads? to|tends? to|benefits? from"
    r"|(?:is|are|perform\w*|works?|remains?) (?:\w+ )?(?:stable|robust|(?:in)?sensitive|comparable"
    r"|competitive|similar(?:ly)?|well|poorly|accurate|effective|able to|beneficial"
    r"|optimal)"
    r"|(?:consistent|significant|noticeable|large)(?:ly)? (?:improve|gain)\w*|on par|linear in"
    r"|shows? (?:\w+ )?(?:increased|improved|reduced|speed-?ups?|gains)"
    r"|trade-?off|has (?:an? \w+|little|no) (?:influence|effect|impact))\b"
)
_OBSERVES = re.compile(
    r"(?i)\b(?:(?:see|seen|observed?|find|found|noted|notice|clear|evident|showing|indicating)"
    rf"(?: (?:from|in) \S+ \S+)?,? that|(?:{_FLOAT}\S*|results?|figure|table|plots?|comparison)"
    r"(?: \(\w+\))? (?:\w+ )?(?:show|suggest|indicate|reveal|demonstrate|confirm|illustrate"
    rf"|highlight)s? that|{_FLOAT} (?:validates|confirms|verifies)"
    r"|(?:as|it) can be (?:\w+ly )?(?:seen|observed)|as (?:we|one) can see"
    r"|we (?:can )?(?:\w+ly )?(?:see|observe)(?! the)|^notice(?! how))\b"
)
# How to read it, how it was made, or what others have found.
_NO_FINDING = re.compile(
    r"(?i)(?:higher|lower|larger|smaller)(?: \w+){0,2} (?:is|are|the|means?|indicates?) better"
    r"|^(?:\W\S{0,5}|(?:high|low)er .{1,25}|(?:negative|positive) \w+) (?:indicates?|means?)\b"
    r"|\bwe (?:suspect|hypothesi[sz]e|conjecture|believe|speculate|attribute)|^this suggests"
    r"|^(?:accordingly|for simplicity|note,? that)\b|proportional to|^\w+: [“‘]"
    r"|(?:is|are) shown(?:\W*$| on the (?:left|right)| in the figure)"
    r"|best (?:viewed|seen)|\bbold(?:ed|face)?\b|underlin|error bars?|shaded|not displayed"
    r"|\b(?:denotes?|omit(?:ted)?)\b|\bappendix|supplementa|extended data|\bfuture work"
    r"|\b(?:lines?|curves?|colou?rs?|arrows?|circles?|dots?|bars?|ax[ie]s|numbers?|rows?|columns?)"
    r" (?:\w+ )?(?:represent|indicate|correspond|show|mark)|as follows|the following"
    r"|\b(?:section|sec\.) ?\d|§|\bwhether\b|\?$|^(?:left|right|top|bottom): an? "
    r"|^(?:to|in order to|for (?:a )?fair|following|if|suppose|let|consider)\b"
    r"|^(?:\S+ ){0,4}we (?:\w+ly |also |then |first |next )?(?:set|vary|varied|used?|ran|run"
    r"|average|train(?:ed)?|test(?:ed)?|conduct(?:ed)?|perform(?:ed)?|fix|choo?se|follow|expect|hope)\b"
    r"|\bit is possible that"
    r"|^(?:\S+ ){0,3}(?:\w+ et al\.|\[\d+\]) (?:\(\d+\) )?(?:\w+ )?(?:show|found|report|observ)"
)
_ONLY_LIKENS = re.compile(
    r"(?i)\b(?:similar to|same as|as in|(?:un)?like|see also|consistent with)\b[^,;]{0,60}$"
)
# A verb, and none that may as well stand in a title, as "used" or "outputs" may.
_DESCRIBES = re.compile(
    r"(?i)\b(?:is|are|has|have|can|will|we \w+|consists?|make up|(?:comprise|contain|take|feed"
    r"|passe|use|follow|applie|compute|combine|connect|add|encode|predict|generate|produce|learn"
    r"|train|share|transform)s|(?:maps|outputs|splits|share|add|differ) (?:the|an?|each|in))\b"
)
_CITES = re.compile(rf"\((?:see |[\w ]+ in )?{_FLOAT}|\b[Aa]s (?:\w+ ){{1,2}}in {_FLOAT}")
_IN_A_SUPPLEMENT = re.compile(rf"{_FLOAT}(?:,? (?:and )?\d+)* (?:in|of) (?:the )?[Ss]upplement")
_WHAT_WE_DID = re.compile(r"(?i)(?:[^,]{1,60}[,)] )?we\b")
_INTRODUCES = re.compile(rf"(?<![Aa]s )\b{_DISPLAYS} in {_FLOAT}")
_TURNS = re.compile(
    r"(?:However|But|Yet|Nevertheless|Instead|Conversely|On the (?:contrary|other hand)"
    r"|(?:In|By) contrast|Beyond (?:this|that))\b"
)
_LEADS_BACK = re.compile(r"(?:This|These|That|It|They|Such|Thus|Hence|Therefore)\b")


class Discussed(NamedTuple):
    """A figure or a table, as far as its findings need it."""

    kind: str  # as a Mention's
    number: str
    caption: Sequence[Sentence]
    labels: Sequence[str] = ()
    shows_outcome: bool | None = True  # None where it is not known to be a plot or a diagram


class Findings:
    def __init__(self, text: Sequence[Sentence], own_names: Sequence[str]) -> None:
        self._text = [sentence for sentence in text if sentence.kind == "body"]
        self._own_names = own_names
        self._named = [_floats_in(sentence.text) for sentence in self._text]

    def of(self, subject: Discussed) -> tuple[Quote, ...]:
        """The most telling first."""
        own = stems(" ".join([*(sentence.text for sentence in subject.caption), *subject.labels]))
        candidates = [*self._in_caption(subject), *self._in_text(subject)]
        scored = [
            (score + self._for_their_method(sentence, subject), sentence)
            for candidate in candidates
            for sentence in [candidate.sentence]
            if (score := _score(candidate, subject, len(own & stems(sentence.text))))
        ]
        chosen: list[Sentence] = []
        for score, sentence in sorted(scored, key=lambda pair: -pair[0]):
            if chosen and score < _SURE:
                break
            has_room = sum(own in subject.caption for own in (*chosen, sentence)) < _MOST
            if has_room and not any(repeats(sentence.text, other.text) for other in chosen):
                chosen += [sentence, *self._turn_after(sentence, subject)]
        return tuple(sentence.quote for sentence in dict.fromkeys(chosen))[:_MOST]

    def _for_their_method(self, sentence: Sentence, subject: Discussed) -> float:
        is_named = subject.shows_outcome and own_among([sentence.text], self._own_names)
        return _OF_THEIR_METHOD if is_named else 0

    def _turn_after(self, sentence: Sentence, subject: Discussed) -> list[Sentence]:
        """Half of a contrast would mislead, so the "However, …" that follows is quoted too."""
        if subject.shows_outcome is False:
            return []
        among = subject.caption if sentence in subject.caption else self._text
        start, own = among.index(sentence) + 1, {(subject.kind, subject.number)}
        following = takewhile(
            lambda after: after.section == sentence.section and _floats_in(after.text) <= own,
            among[start : start + _TO_A_TURN],
        )
        return [after for after in following if after.is_whole and _TURNS.match(after.text)][:1]

    def _in_caption(self, subject: Discussed) -> Iterator["_Candidate"]:
        """Its first sentence is mostly a title, whatever words it has."""
        for at, sentence in enumerate(subject.caption):
            states = _OUTCOME.search(sentence.text) or _DESCRIBES.search(sentence.text)
            if at or (states and not _is_title(sentence.text)):
                yield _Candidate(sentence, 0, in_caption=True)

    def _in_text(self, subject: Discussed) -> Iterator["_Candidate"]:
        key = subject.kind, subject.number
        for start in (at for at, named in enumerate(self._named) if key in named):
            first = self._text[start]
            named = (m for m in mentions_in(first.text) if (m.kind, m.number) == key)
            if all(_ONLY_LIKENS.search(first.text, 0, m.start) for m in named):
                continue
            others = {number.rstrip("abcdefgh") for _, number in self._named[start]}
            is_shared = len(others) > 1 or len({kind for kind, _ in self._named[start]}) > 1
            stated_of = _floats_in(_POINTS.sub(" ", first.text))
            if key in stated_of or not stated_of:
                yield _Candidate(first, 0, is_shared=is_shared)
            # Where it is only cited in passing, the text goes on with its own subject.
            bare = re.sub(r"\([^()]*\)", "", first.text)
            points = _POINTS.search(bare) or _INTRODUCES.search(bare)
            reach = _FOLLOWING if points else 1
            paragraphs = 1 if points and not _OUTCOME.search(first.text) else 0
            for distance, sentence in enumerate(self._text[start + 1 : start + 1 + reach], 1):
                is_near = sentence.paragraph - first.paragraph <= paragraphs
                if (
                    self._named[start + distance]
                    or sentence.section != first.section
                    or not is_near
                ):
                    break
                is_apart = sentence.paragraph != first.paragraph
                yield _Candidate(sentence, distance, is_shared=is_shared, is_apart=is_apart)


class _Candidate(NamedTuple):
    sentence: Sentence
    distance: int  # in sentences, from the one that names it
    in_caption: bool = False
    is_shared: bool = False  # that one names another too
    is_apart: bool = False  # it stands in the next paragraph


def _floats_in(text: str) -> set[tuple[str, str]]:
    mentions = mentions_in(_IN_A_SUPPLEMENT.sub("", text)) if re.search(_FLOAT, text) else ()
    return {(own.kind, own.number) for own in mentions if own.kind in ("figure", "table")}


def _is_title(text: str) -> bool:
    """Whether a noun and its preposition come before any verb."""
    opening = re.match(r"(?:\S+ ){1,4}?(?:of|on|for|between|with|showing|vs\.?|versus) ", text)
    return bool(opening and not _DESCRIBES.search(opening[0]))


def _score(candidate: _Candidate, subject: Discussed, shared_words: int) -> float:
    """0 for what is no finding."""
    sentence, distance = candidate.sentence, candidate.distance
    text = sentence.text
    if not sentence.is_whole or len(text) not in _QUOTED_CHARACTERS:
        return 0
    said = _POINTS.sub(" ", text)
    if _NO_FINDING.search(said.strip(" ,;:")):
        return 0
    said = re.sub(r" ?\([^()]*\)", "", said)
    outcome, observes = bool(_OUTCOME.search(said)), bool(_OBSERVES.search(said))
    is_tied = not distance or observes or shared_words > candidate.is_apart
    describes = len(said.split()) >= _DESCRIBING_WORDS and bool(_DESCRIBES.search(said))
    if distance:
        describes = describes and distance <= _FOLLOWING_A_DIAGRAM and shared_words >= _SHARED_WORDS
    if subject.shows_outcome is False:
        points = _TELLING * describes
    else:
        points = is_tied * (_TELLING * (outcome or observes) + (outcome and observes))
        points += bool(points and candidate.in_caption)
        # A statement that cites it in passing is what it is there to bear out.
        cites = not distance and not candidate.in_caption and _CITES.search(text)
        is_weak = cites and not _WHAT_WE_DID.match(text)
        points = points or bool(is_weak or (subject.shows_outcome is None and describes))
    if not points:
        return 0
    tie = min(shared_words, 4) / 4 + (not distance) - distance / _FOLLOWING - candidate.is_shared
    return max(points + tie - 1.5 * bool(_LEADS_BACK.match(text)), 0.1)
