"""Tells where an entry with the right title contradicts the record of its id.

Spellings differ from tool to tool, so in doubt there is no contradiction.
"""

import re
from collections.abc import Iterator

from paperread.bib.identity import as_paper
from paperread.bib.reading import FileEntry
from paperread.model.journals import may_be_one_journal, venue_text, written_venue
from paperread.model.matching import name_key
from paperread.model.names import Name
from paperread.model.paper import Paper, Publication
from paperread.model.tex import plain
from paperread.model.venues import is_preprint_server, is_published, is_venue

_ONLINE_FIRST = 1  # year by which an article's issue may follow it
_DATED_ONCE = ("article", "inproceedings")  # a book's DOI may be that of a reprint


def other_authors(entry: FileEntry, record: Paper) -> bool:
    """Whether under half of the shorter list of people is in the other, in any order of names."""
    cited = as_paper(entry)
    ours, theirs = (_people(p.names + p.editor_names) for p in (cited, record))
    if not _people(cited.names) or not _people(record.names):
        return False
    families, every_word = {*map(name_key, theirs)}, {key for name in theirs for key in _keys(name)}
    shared = sum(name_key(name) in every_word or bool(_keys(name) & families) for name in ours)
    return 2 * shared < min(len(_people(paper.names)) for paper in (cited, record))


def other_details(entry: FileEntry, place: Publication | None) -> Iterator[str]:
    """Yield those of "journal", "volume" and "year" in which the entry contradicts `place`."""
    cited, venue = as_paper(entry), venue_text(written_venue(entry.fields))
    if not place or not is_published(place) or place.kind not in _DATED_ONCE:
        return
    if is_preprint_server(venue) or (not venue and cited.arxiv_id):
        return  # it cites the preprint, and only adds the DOI
    if place.kind == entry.type == "article" and place.publisher:  # which only a registry names
        if is_venue(venue) and not may_be_one_journal(venue, place.venue or ""):
            yield "journal"
        volumes = (plain(entry.fields.get("volume", "")), place.volume or "")
        if all(map(str.isdecimal, volumes)) and len({v.lstrip("0") for v in volumes}) > 1:
            yield "volume"
    if cited.year and place.year and abs(cited.year - place.year) > _ONLINE_FIRST:
        yield "year"


def _people(names: list[Name]) -> list[Name]:
    """Those that can be compared: no group, and no name that would have to be romanised."""
    return [name for name in names if not name.is_group and re.search("[A-Za-z]", name.family)]


def _keys(name: Name) -> set[str]:
    """Each word of a name, since tools swap its parts and cut a double one in different places."""
    keys = (name_key(Name(word)) for word in re.split(r"[\s.-]+", name.whole))
    return {key for key in keys if len(key) > 1} | {name_key(name)}
