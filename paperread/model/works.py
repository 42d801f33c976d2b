"""The one rule for whether two records are the same work.

A preprint and its published version are one work. Another volume, part, edition, subtitle or year
is another. In doubt they are two: an entry too many is seen, and a wrong citation is not.
"""

import logging
import re
from collections.abc import Sequence

from paperread.model.journals import may_be_one_journal, venue_text, written_venue
from paperread.model.matching import authors_agree, same_title, title_key, titles_related
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import words
from paperread.model.venues import is_preprint_doi, is_preprint_server

_TELLING_TITLE = 30  # letters; a shorter one does not name a work without its authors
_BOOKS = frozenset({"book", "mvbook", "collection", "mvcollection", "proceedings", "reference"})
_REISSUED = _BOOKS | {"techreport", "report", "manual", "dataset", "software"}
_OF_MEETINGS = frozenset({"inproceedings", "conference"})
_CHAPTERS = _OF_MEETINGS | {"incollection", "inbook"}
_THESES = frozenset({"phdthesis", "mastersthesis", "thesis"})
RECORDINGS = TALK, VIDEO, AUDIO = "Presentation", "Video", "Audio"  # as the `type` of a @misc
BOOKS_AND_CHAPTERS = _BOOKS | _CHAPTERS
_NUMBER_WORDS = {
    word: str(number)
    for spellings in (
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "one two three four five six seven eight nine ten",
        "i ii iii iv v vi vii viii ix x",
    )
    for number, word in enumerate(spellings.split(), 1)
}
_LABELS = frozenset({"vol", "volume", "band", "part", "ed", "edition", "no", "chapter", "pp", "p"})

_log = logging.getLogger(__name__)


def same_work(one: Paper, other: Paper) -> bool:
    if reason := difference(one, other):
        _log.debug("%r is not %r: %s", one.title, other.title, reason)
    return not reason


def difference(one: Paper, other: Paper) -> str | None:
    """What tells the two apart, such as "another year"; None if they are the same work."""
    if one.arxiv_id and other.arxiv_id:
        if one.arxiv_id != other.arxiv_id:
            return "another arXiv id"
        return "another title and other authors" if _contradict(one, other) else None
    if one.doi and one.doi == other.doi:
        # Chapters are often given their book's DOI, and volumes their set's.
        if _contradict(one, other) or _are_other_chapters(one, other):
            return "another title under one DOI"
        return _other_number(one, other, ("volume", "part")) if _kind(one) in _BOOKS else None
    if one.doi and other.doi and not is_preprint_doi(one.doi) and not is_preprint_doi(other.doi):
        return "another DOI"
    return difference_in_words(one, other)


def difference_in_words(one: Paper, other: Paper) -> str | None:
    """The same, by what the records say and whatever their ids are."""
    if not same_title(one.full_title, other.full_title):
        return "another title"
    if not _same_hands(one, other):
        return "other authors"
    if reason := _other_kind(one, other):
        return reason
    if _is_preprint(one) or _is_preprint(other):
        is_reissued = _REISSUED & {_kind(one), _kind(other)}
        years_apart = abs(one.year - other.year) if one.year and other.year else 0
        return "another year" if is_reissued and years_apart > 1 else None
    return _other_issue(one, other)


def _contradict(one: Paper, other: Paper) -> bool:
    """Under one id, that takes an unrelated title and no shared author."""
    if one.guessed or other.guessed or not one.creators or not other.creators:
        return False
    is_related = titles_related(one.full_title, other.full_title)
    return not is_related and not authors_agree(one.creators, other.creators)


def _are_other_chapters(one: Paper, other: Paper) -> bool:
    if one.arxiv_id or other.arxiv_id:  # a preprint may be retitled in print
        return False
    first, second = title_key(one.full_title), title_key(other.full_title)
    if first in second or second in first or one.guessed or other.guessed:
        return False
    is_elsewhere = _other_number(one, other, ("chapter", "pages")) is not None
    is_chapter = bool(_CHAPTERS & {_kind(one), _kind(other)})
    return not titles_related(one.title, other.title) or (is_chapter and is_elsewhere)


def _same_hands(one: Paper, other: Paper) -> bool:
    if authors_agree(one.creators, other.creators):
        return True
    # arXiv names a collaboration where a journal lists its members, or the other way round.
    if all(any(not name.is_group for name in p.creators) for p in (one, other)) and not any(
        "collaboration" in paper.entry_fields for paper in (one, other)
    ):
        return False
    if one.creators and other.creators and all(n.is_group for n in one.creators + other.creators):
        return False
    if not one.creators and not other.creators:
        links = [paper.entry_fields.get("url") for paper in (one, other)]
        if all(links):
            return links[0] == links[1]
        if one.key and one.key == other.key:
            return True
    return len(title_key(one.full_title)) >= _TELLING_TITLE


def _other_kind(one: Paper, other: Paper) -> str | None:
    """A talk or a thesis often bears the title of a paper by its author and others."""
    genres = [p.entry_fields.get("type", "") if _kind(p) == "misc" else "" for p in (one, other)]
    if any(genre in RECORDINGS for genre in genres) and genres[0] != genres[1]:
        return "another kind of work"
    is_one_thesis = (_kind(one) in _THESES) != (_kind(other) in _THESES)
    counts = {len(paper.creators) for paper in (one, other)} - {0}
    return "other authors" if is_one_thesis and len(counts) > 1 else None


def _other_place(one: Paper, other: Paper) -> str | None:
    """A title such as "Editorial" or "Introduction" names a work only with where it stands."""
    if len(title_key(one.full_title)) >= _TELLING_TITLE or _kind(one) != _kind(other):
        return None
    if one.key and one.key == other.key:
        return None
    if _kind(one) == "misc":
        first, second = (
            re.sub(r"^\w+://(?:www\.)?|/$", "", p.entry_fields.get("url", "")) for p in (one, other)
        )
        return "another link" if first and second and first != second else None
    first, second = (_venue(paper) for paper in (one, other))
    is_comparable = first and second and _kind(one) in ("article", "incollection")
    if not is_comparable or may_be_one_journal(first, second) or may_be_one_journal(second, first):
        return None
    return "another venue"


def _venue(paper: Paper) -> str:
    own = venue_text(written_venue(paper.entry_fields))
    return own or (paper.publication and paper.publication.venue) or ""


def _other_issue(one: Paper, other: Paper) -> str | None:
    if _is_title_page(one) != _is_title_page(other):
        # An author's copy prints the year of its acceptance, and other pages than the issue's.
        years_apart = abs(one.year - other.year) if one.year and other.year else 0
        slack = 0 if _REISSUED & {_kind(one), _kind(other)} else 1
        return "another year" if years_apart > slack else None
    same_year = one.year is not None and one.year == other.year
    numbered = ["volume", "part", "edition", "version", "number", "chapter"]
    # A meeting's open proceedings and its publisher's count their pages differently.
    is_of_one_meeting = same_year and {_kind(one), _kind(other)} <= _OF_MEETINGS
    if not is_of_one_meeting or len(title_key(one.full_title)) < _TELLING_TITLE:
        numbered.append("pages")
    if reason := _other_number(one, other, numbered) or _other_place(one, other):
        return reason
    if _BOOKS & {_kind(one), _kind(other)}:
        # A book that names no volume is the first or the whole set, and likewise for editions.
        for name in ("volume", "part") if same_year else ("volume", "part", "edition"):
            if len({_number(paper, name) or "1" for paper in (one, other)}) > 1:
                return f"another {name}"
    # An article is often online a year before its issue is printed.
    same_place = all(_number(paper, name) for paper in (one, other) for name in ("volume", "pages"))
    return "another year" if one.year and other.year and not same_year and not same_place else None


def _other_number(one: Paper, other: Paper, names: Sequence[str]) -> str | None:
    for name in names:
        first, second = _number(one, name), _number(other, name)
        if first and second and first != second:
            return "other pages" if name == "pages" else f"another {name}"
    return None


def _number(paper: Paper, name: str) -> str:
    """A volume, an edition or a first page, as it is in any spelling: "2nd ed." is "2"."""
    written = paper.entry_fields.get(name) or getattr(paper.publication, name, None) or ""
    written = re.sub(r"^\d+:(?=\d)", "", written) if name == "pages" else written  # ACM's 13:1
    parts = (_NUMBER_WORDS.get(w, w) for w in words(plain(written)) if w not in _LABELS)
    numbers = [re.sub(r"^0+|(?<=\d)(?:st|nd|rd|th)$", "", part) for part in parts]
    return "".join(numbers[:1]) if name in ("pages", "edition") else " ".join(numbers)


def _is_title_page(paper: Paper) -> bool:
    """Whether the record was only read from a PDF."""
    return bool(paper.provisional and paper.pdf_sha256 and not paper.entry_type)


def _kind(paper: Paper) -> str:
    return paper.entry_type or (paper.publication.kind if paper.publication else "misc")


def _is_preprint(paper: Paper) -> bool:
    if paper.arxiv_id or _kind(paper) == "unpublished" or is_preprint_doi(paper.doi or ""):
        return True
    places = [paper.entry_fields.get(name) for name in ("journal", "journaltitle", "howpublished")]
    places.append(paper.publication.venue if paper.publication else None)
    return any(map(is_preprint_server, places))
