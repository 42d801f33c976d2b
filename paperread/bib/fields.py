"""Which fields of an entry describe the work, and which are its owner's private matter."""

import re
from collections.abc import Mapping

from paperread.model.paper import REMARK_FIELD

# What BibTeX's and biblatex's styles can print or sort by, and the ids that publishers, ADS,
# INSPIRE and MathSciNet add. Any other field may be anything, and so is never cited.
_OF_THE_WORK = re.compile(
    r"""(?:short|sort|book|orig)?(?:author|editor[abc]?)(?:type)?|translator|annotator|commentator
    |introduction|foreword|afterword|holder|collaboration|nameaddon|sortname|assignee|nationality
    |(?:short|sort|book|main|issue|journal|event|orig|index|indexsort|reprint)?(?:sub)?title(?:addon)?
    |(?:short|f)?journal|(?:short)?series|volumes?|number|issue|part|chapter|edition|version
    |pages|pagetotal|numpages|(?:book)?pagination|eid|articleno|article-number|artnum|paper
    |(?:sort|orig)?year|month|day|(?:event|orig|url|issue_)?date|lastaccessed|lastchecked|pubstate
    |(?:orig)?(?:publisher|location|language)|address|venue|school|institution|organization
    |department|type|entrysubtype|howpublished|note|addendum|langid|langidopts|hyphenation
    |doi|url|isbn|issn|eissn|isan|ismn|isrn|iswc|coden|lccn|pmid|pmcid|mrnumber|zbl|adsurl|bibcode
    |eprint|eprinttype|eprintclass|archiveprefix|archive|primaryclass|arxivid|arxiv|reportnumber
    |slaccitation|key|sortkey|label|shorthand|shorthandintro|options|gender|license|repository
    |ids|xref|related(?:type|string)?|(?:author|editor)\+an""",
    re.VERBOSE | re.IGNORECASE,
)
# How Zotero, JabRef, Mendeley and BibDesk store the way a reader sorts and rates papers.
_SORTING = re.compile(
    r"(?:(?:mendeley-)?groups|mendeley-tags|read|readstatus|priority|ranking|rating|relevance"
    r"|qualityassured)(?:-[0-9a-f]{8})?"
)
_ON_DISK = re.compile(r"\s*(?:\\url\{)?file:/", re.IGNORECASE)
_PUBLIC_REVIEW = re.compile(r"\s*\\(?:MR|Zbl)\b")  # amsrefs names a published review so


def of_the_work(fields: Mapping[str, str]) -> dict[str, str]:
    described = {name: value for name, value in fields.items() if _OF_THE_WORK.fullmatch(name)}
    return {name: value for name, value in described.items() if not _ON_DISK.match(value)}


def private(fields: Mapping[str, str]) -> dict[str, str]:
    """The owner's remarks on the paper, and the groups and ranks that they gave it."""
    return {
        name: value
        for name, value in fields.items()
        if REMARK_FIELD.fullmatch(name) or _SORTING.fullmatch(name)
        if value.strip() and not _PUBLIC_REVIEW.match(value)
    }
