"""Tells the year in which a venue published a paper, from Semantic Scholar's record of it.

The record's own `year` is that of the earliest version, so ICLR 2015 has papers of 2014. Only
what describes the venue itself is believed, and only if all of that agrees.
"""

import re
from typing import Any

from paperread.model.paper import SCHOLAR
from paperread.model.venues import is_preprint_server, year_in_name
from paperread.services.values import integer, mapping, text

_DBLP_OF_PREPRINT = re.compile(r"journals/(?:corr|eccc|iacr)/")
# As conf/iclr/YaoZYDSN023 or conf/acl/SennrichHB16a. An author may stand in it as a digit.
_DBLP_KEY = re.compile(r"(?P<series>conf|journals)/[^/]+/[^/]+(?P<year>\d\d)[a-z]?")
# As P18-1249, and since 2020 as 2024.naacl-long.290.
_ACL_ID = re.compile(r"[A-Z](\d\d)-\d{4}|20(\d\d)\.[\w-]+\.\d+")
_CENTURY = 100
_LONGEST_DELAY = 10  # years from a paper's earliest version to its publication


def year_published(
    record: dict[str, Any], is_meeting: bool, is_on_arxiv: bool
) -> tuple[int | None, str | None]:
    """Return the year and whose word it is, or None for both."""
    if not (earliest := integer(record.get("year"))):
        return None, None
    ids, journal = mapping(record.get("externalIds")), mapping(record.get("journal"))
    dblp, name = text(ids.get("DBLP")) or "", text(journal.get("name"))
    years = {}
    key = None if _DBLP_OF_PREPRINT.match(dblp) else _DBLP_KEY.fullmatch(dblp)
    if key and (key["series"] == "conf") == is_meeting:  # else it is the key of another version
        years["DBLP"] = _first_ending_in(key["year"], earliest)
    if acl := _ACL_ID.fullmatch(text(ids.get("ACL")) or ""):
        years["ACL Anthology"] = _first_ending_in(acl[1] or acl[2], earliest)
    if is_meeting and (named := year_in_name(name)):
        years["the proceedings' title"] = named
    has_preprint = is_on_arxiv or _DBLP_OF_PREPRINT.match(dblp) or is_preprint_server(name)
    if not years:
        return (None, None) if has_preprint else (earliest, SCHOLAR)
    source, year = next(iter(years.items()))
    is_sure = len(set(years.values())) == 1 and 0 <= year - earliest <= _LONGEST_DELAY
    return (year, source) if is_sure else (None, None)


def _first_ending_in(digits: str, earliest: int) -> int:
    return earliest + (int(digits) - earliest) % _CENTURY
