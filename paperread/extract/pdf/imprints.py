"""Reads where and when a paper appeared, from the lines that publishers put on its first page.

A line counts only if it has the whole shape of an imprint. A remark on an earlier version, a
submission and a template's own example say nothing about this paper.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperread.extract.hyphens import BREAK
from paperread.extract.pdf.page import TextLine
from paperread.model.paper import Publication
from paperread.model.venues import is_venue

_YEAR = r"(?P<year>(?:19|20)\d\d)\b"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
_PAGES = r"(?P<pages>\d+(?: ?[–-] ?\d+)?)"
_JOURNAL = r"(?P<venue>[A-Z][A-Za-z.,:&’ -]{2,80}?)"
_VOLUME = r"(?P<volume>\d{1,4})"
_ISSUE = rf"(?i:vol(?:\.|ume)?) ?{_VOLUME},? (?i:no\.?|number|issue) ?(?P<number>\d+)"
_MEETING = r"(?:Conference|Workshop|Symposium|Meeting|Congress)"
_OF_MEETINGS = (
    # ACL
    rf"(?P<venue>(?:Proceedings|Findings) of .{{5,200}}?),? (?:pages|pp\.) {_PAGES}",
    # PMLR, in one column and in two
    rf"(?P<venue>Proceedings of Machine Learning Research) (?:vol )?{_VOLUME}:\S+ {_YEAR}",
    rf"(?:Appearing in )?(?P<venue>Proceedings of [^,.]*{_MEETING}[^,.]*?)(?: \d{{4}})?[,.] "
    rf"(?=.*\d{{4}})(?:.*?(?:(?P<publisher>PMLR):?|W&CP) (?:[Vv]olume )?{_VOLUME}\b)?",
    # AAAI and IJCAI
    rf"(?P<venue>(?:Proceedings of t|T)he [^,.]*{_MEETING}[^,.]* \([A-Z-]+-(?P<short_year>\d\d)\))",
    # NeurIPS, but not its workshops
    rf"(?P<venue>\d\d ?\w\w Conference on Neural Information Processing Systems \(\w+ {_YEAR}\)"
    r"(?: Track on [\w ]+)?)(?!.*Workshop)",
    # ICLR and COLM
    rf"Published as a conference paper at (?P<venue>[A-Za-z]+ {_YEAR})",
    # ACM
    rf"(?P<venue>[A-Z][\w&/+@ -]{{1,30}}?[’' ]*\d\d(?: Companion)?),? "
    rf"(?:\d\d?(?: ?[–-] ?\d\d?)? )?{_MONTH}[ \d,–-]*(?:{_MONTH}[ \d,]*)?{_YEAR}, [A-Z]",
    # Springer's lecture notes
    rf".*\(Eds?\.\): (?P<venue>.+?), [A-Z]{{4,6}} \d+, pp\. {_PAGES}, {_YEAR}",
    # IEEE
    rf"(?P<venue>{_YEAR} (?:\w+ )?IEEE[^,;]*{_MEETING}[^,;]*?)(?:;|\n|$)",
)
_OF_JOURNALS = (
    rf"{_JOURNAL} {_VOLUME} \({_YEAR}\) {_PAGES}",  # Elsevier and JMLR
    rf"(?:.* et al\. )?{_JOURNAL} \({_YEAR}\) {_VOLUME}: ?{_PAGES}",  # Springer
    rf"{_JOURNAL},? {_VOLUME}(?: ?\((?P<number>\d+)\))?[,:] {_PAGES},? \(?{_YEAR}",  # Kluwer, APS
    rf"{_JOURNAL} {_YEAR}; ?{_VOLUME}(?:\((?P<number>\d+)\))?: ?{_PAGES}",  # Wiley
    rf"(?:\d+ )?{_JOURNAL}, {_ISSUE}[,.] (?:Article \d+[.,] Publication date: )?{_MONTH} {_YEAR}",
    rf"(?:\d+ \| )?{_JOURNAL} \| VOL {_VOLUME} \| \d+ {_MONTH} {_YEAR}",  # Nature
    rf"Published in (?P<venue>Transactions on Machine Learning Research) \(\d\d/{_YEAR}",
    rf"(?P<venue>Proceedings of the VLDB Endowment), {_ISSUE}",
)
_SHAPES = {"inproceedings": _OF_MEETINGS, "article": _OF_JOURNALS}
# Without an imprint, the first of these that is printed gives the year.
_DATED = (
    rf"(?:©|○c|c○|(?i:copyright)).{{0,80}}?\b{_YEAR}",
    rf"(?i:published).{{0,80}}?\b{_YEAR}",
    rf"(?i:accepted|dated|proceedings|conference|\bvol\b).{{0,80}}?\b{_YEAR}",
)
_OF_ANOTHER_WORK = re.compile(
    r"(?i)\b(?:version|abstract|parts?|portions?) (?:of|ha|wa|were|appear|is)|based on|extend"
    r"|under review|submitted to|(?:appeared|presented|published|see) (?:in|at)$"
)
_TEMPLATE = re.compile(
    r"(?i)woodstock|conference ?’17|conference acronym|latex class|x-xxxx|\b1/21; Revised 5/22"
    r"|Submitted 4/00|Vol\. (?:1, No\. 1, Article \.|37, No\. 4, Article 111)"
)
_CITED_YEAR = re.compile(r"[a-z.](?:, | ?[(\[])((?:19\d|20[0-3])\d)[a-z]?[);\]]")
_SMALL_WORDS = frozenset("of on and in for the".split())
_ACRONYMS = frozenset("IEEE ACM SIAM".split())
_MOST_LINES = 4  # of an imprint
_SAME_SIZE_PT = 0.5


class Imprint(NamedTuple):
    year: int | None = None
    publication: Publication | None = None


def read_imprint(margins: Sequence[TextLine], subject: str, text: str) -> Imprint:
    """`margins` are the lines outside the running `text`, and `subject` is from the metadata."""
    if any(_TEMPLATE.search(line.text) for line in margins):
        return Imprint()
    passages = list(_passages(margins))
    dated = (re.search(shape, line.partition("\n")[0]) for shape in _DATED for line in passages)
    year = next((int(found["year"]) for found in dated if found), None)
    # Other templates than IEEE's write their conference there even into a submission.
    stated = [subject] if re.match(r"\d{4} .*IEEE", subject) else []
    place = next(filter(None, (_publication(one, year) for one in [*passages, *stated])), None)
    year = place.year if place else year
    # An author may have kept an old template, and then cites works from after its date.
    is_stale = year and sum(int(cited) > year + 1 for cited in _CITED_YEAR.findall(text)) > 1
    return Imprint() if is_stale else Imprint(year, place)


def _passages(lines: Sequence[TextLine]) -> Iterator[str]:
    """Each line with those that go on below it, unless it speaks of another work."""
    ordered = sorted(lines, key=lambda line: (line.page, line.y))
    goes_on: set[TextLine] = set()  # in a sentence about another work
    for at, line in enumerate(ordered):
        own = [line]
        for other in ordered[at + 1 :]:
            is_alike = other.page == line.page and abs(other.size - line.size) < _SAME_SIZE_PT
            if len(own) < _MOST_LINES and is_alike and other.follows(own[-1]):
                own.append(other)
        if line in goes_on or _OF_ANOTHER_WORK.search(line.text):
            goes_on.update(own[1:2] if not line.text.endswith(".") else ())
        else:
            yield unicodedata.normalize("NFKC", "\n".join(one.text for one in own))


def _publication(passage: str, copyright_year: int | None) -> Publication | None:
    flowing = re.sub(r"(?<=\d) (?=(?:st|nd|rd|th) )", "", passage.replace(f"{BREAK}\n", ""))
    texts = (flowing.partition("\n")[0], flowing.replace("\n", " "))
    for kind, shapes in _SHAPES.items():
        matches = (re.match(shape, text) for shape in shapes for text in texts[::-1])
        for found in filter(None, matches):
            parts = found.groupdict()
            venue, year = _recased(found["venue"]), _year(parts, texts[1]) or copyright_year
            if year and is_venue(venue):
                pages = parts.get("pages") and re.sub(" ?[–-] ?", "-", found["pages"])
                numbers = (parts.get("volume"), parts.get("number"), pages)
                return Publication(kind, venue, year, *numbers, parts.get("publisher"))
    return None


def _year(parts: dict[str, str | None], passage: str) -> int | None:
    if short := parts.get("short_year"):
        return int(short) + (1900 if short > "60" else 2000)
    # A page or a volume may look like a year.
    later = re.search(rf"(?<![\d–-])(?<!pages ){_YEAR}(?! ?[–-])", passage)
    year = parts.get("year") or (later and later["year"])
    return int(year) if year else None


def _recased(venue: str) -> str:
    """Journals print their names in capitals."""
    if not re.fullmatch(r"[A-Z.,:& -]{6,}", venue):
        return venue.strip(" ,")
    return " ".join(
        word
        if word in _ACRONYMS
        else word.lower()
        if word.lower() in _SMALL_WORDS
        else word.title()
        for word in venue.strip(" ,").split()
    )
