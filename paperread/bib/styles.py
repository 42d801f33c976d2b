"""Writes a reference as a line for people: Markdown, APA (7th edition) and IEEE."""

import re
from collections.abc import Iterator

from paperread.bib.citation_item import CitationItem
from paperread.model.markdown import escape_inline
from paperread.model.names import Name

_WORD = re.compile(r"([^\W_]+(?:['’][a-z]+)?)")
_APA_MOST_AUTHORS, _IEEE_MOST_AUTHORS = 20, 6
_APA_DESCRIPTIONS = {
    "dataset": "Data set",
    "software": "Computer software",
    "unpublished": "Unpublished manuscript",
}
_IEEE_GENRES = {
    "Doctoral dissertation": "Ph.D. dissertation",
    "Master's thesis": "M.S. thesis",
    "Bachelor's thesis": "B.S. thesis",
    "Technical report": "Tech. Rep.",
}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def markdown(work: CitationItem) -> str:
    names = [name.whole for name in work.authors or work.editors]
    cut = len(names) > 10 or _has_more_creators(work)
    authors = f"{', '.join(names[:3])} et al." if cut else _listed(names, "and")
    if names and not work.authors:
        authors += f" ({_editors_label(work)})"
    title = _escaped(work.title)
    if url := re.sub(r"[()<>\s]", lambda found: f"%{ord(found[0]):02X}", work.url):
        title = f"[{title}]({url})" if url.startswith(("http://", "https://")) else title
    venue = f"*{_escaped(work.venue)}*" if work.venue else _escaped(work.publisher)
    place = _joined(
        f"{venue} {_escaped(_volume(work))}".strip(),
        _escaped(_pages(work)),
        work.arxiv_id and f"arXiv:{work.arxiv_id}",
        work.year or _escaped(work.state),
    )
    return _sentences(_escaped(_with(authors, work.collaborations)), title, place) + "\n"


def apa(work: CitationItem) -> str:
    names = [_joined(n.surname, _initials(n), n.suffix) for n in work.authors or work.editors]
    if len(names) > _APA_MOST_AUTHORS:
        by = f"{', '.join(names[: _APA_MOST_AUTHORS - 1])}, . . . {names[-1]}"
    elif _has_more_creators(work):
        by = f"{', '.join(names)}, et al."
    else:
        by = ", & ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    if by and not work.authors:
        by = f"{by} ({_editors_label(work)})"
    by = _with(by, work.collaborations)
    title, pages, edition = _sentence_case(work), _pages(work), _edition(work)
    volume = work.volume and f"Vol. {work.volume}"
    # A publisher that is the author is not named twice.
    publisher = work.publisher if work.publisher not in names else ""
    place = [work.venue or publisher]
    if work.kind == "preprint":
        title, place = f"{title} (arXiv:{work.arxiv_id})", ["arXiv"]
    elif work.kind == "article":
        place = [_joined(work.venue, _volume(work), pages)]
    elif work.kind in ("inproceedings", "incollection") and work.venue:
        editors = _editors(work, "&") if work.authors else ""
        edited = editors and f"{editors} ({_editors_label(work)})"
        book = _with(work.venue, _joined(edition, volume, _page_label(pages)))
        place = [f"In {_joined(edited, book)}", publisher]
    elif work.kind == "book":
        editors = _editors(work, "&") if work.authors else ""
        edited = editors and f"{editors}, {_editors_label(work)}"
        title = _with(title, "; ".join(filter(None, [edited, _joined(edition, volume)])))
    elif work.kind == "thesis":
        title, place = f"{title} [{_joined(work.genre or 'Thesis', work.publisher)}]", []
    elif work.kind == "report":
        genre = " ".join(word[:1].upper() + word[1:] for word in (work.genre or "Report").split())
        title = _with(title, work.number and f"{genre} No. {work.number}")
    elif work.kind in _APA_DESCRIPTIONS:
        title = f"{title} [{_APA_DESCRIPTIONS[work.kind]}]"
    date = f"({work.year or work.state or 'n.d.'})"
    opening = (by, date, title) if by else (title, date)
    return f"{_sentences(*opening, *place)} {work.url}".rstrip() + "\n"


def ieee(work: CitationItem) -> str:
    names = [_initials_first(name) for name in work.authors]
    cut = names and (len(names) > _IEEE_MOST_AUTHORS or work.more_authors)
    edited = f"{_editors(work, 'and')}, {_editors_label(work)}" if work.editors else ""
    by = _with(f"{names[0]} et al." if cut else _listed(names, "and"), work.collaborations)
    volume = work.volume and f"vol. {work.volume}"
    pages, year = _page_label(_pages(work)), work.year or work.state
    doi = work.doi and f"doi: {work.doi}"
    imprint = ": ".join(filter(None, [work.address, work.publisher]))
    online = "" if doi or work.arxiv_id or not work.url else f" [Online]. Available: {work.url}"
    if work.kind == "book":
        book = _joined(by or edited, work.title, volume, _edition(work), by and edited)
        return _sentences(book, _joined(imprint, year, doi)) + online + "\n"
    if work.kind == "preprint":
        place = _joined(year, f"arXiv:{work.arxiv_id}")
    elif work.kind == "article":
        place = _joined(work.venue, volume, work.number and f"no. {work.number}", pages, year)
    elif work.kind == "incollection":
        book = _joined(f"in {work.venue}", volume, edited, _edition(work))
        place = f"{_sentences(book)} {_joined(imprint, year, pages)}" if imprint else ""
        place = place or _joined(book, year, pages)
    elif work.kind == "inproceedings" and work.venue:
        place = _joined(f"in {work.venue}", edited, volume, year, pages)
    elif work.kind == "thesis":
        genre = _IEEE_GENRES.get(work.genre, work.genre or "thesis")
        place = _joined(genre, work.publisher, work.address, year)
    elif work.kind == "report":
        genre = _IEEE_GENRES.get(work.genre, work.genre or "Rep.")
        place = _joined(work.publisher, work.address, f"{genre} {work.number}".strip(), year)
    else:
        place = _joined(
            work.venue or work.publisher, "unpublished" if work.kind == "unpublished" else year
        )
    place, title = _joined(place, doi), _sentence_case(work)
    stop = "" if title.endswith(("?", "!", ".")) else "," if place else "."
    quoted = _joined(by or (edited if not work.venue else ""), f"“{title}{stop}”")
    return (_sentences(f"{quoted} {place}") if place else quoted) + online + "\n"


def title_parts(work: CitationItem) -> Iterator[tuple[str, bool]]:
    """Yield the words of the title and what is between them, each with whether its case is kept."""
    kept = set(_WORD.findall(work.kept))
    for part in _WORD.split(work.title):
        yield part, part in kept or part[1:] != part[1:].lower() or not part[:1].isascii()


def _initials_first(name: Name) -> str:
    return _joined(f"{_initials(name)} {name.surname}".strip(), name.suffix)


def _has_more_creators(work: CitationItem) -> bool:
    return work.more_authors if work.authors else work.more_editors


def _editors(work: CitationItem, last: str) -> str:
    names = [_initials_first(name) for name in work.editors]
    return f"{', '.join(names)} et al." if work.more_editors else _listed(names, last)


def _editors_label(work: CitationItem) -> str:
    return "Eds." if len(work.editors) > 1 or work.more_editors else "Ed."


def _edition(work: CitationItem) -> str:
    """Return "2nd ed." for "2" or "Second edition". A first edition is not named."""
    edition = re.sub(r"(?i)\s*\bed(?:ition|n)?\b\.?", "", work.edition)
    if edition.lower() in _ORDINALS:
        edition = str(_ORDINALS.index(edition.lower()) + 1)
    if found := re.fullmatch(r"(\d{1,3})(?:st|nd|rd|th|\.)?", edition):
        number = int(found[1])
        last = 0 if number % 100 in (11, 12, 13) else number % 10
        edition = "" if number == 1 else f"{number}{_ORDINAL_ENDINGS.get(last, 'th')}"
    return edition and f"{edition} ed."


def _with(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


def _sentence_case(work: CitationItem) -> str:
    out = ""
    for part, kept in title_parts(work):
        starts = not out or out.endswith((": ", ". ", "? ", "! "))
        out += part if kept or starts else part.lower()
    return out


def _initials(name: Name) -> str:
    given = (word.split("-") for word in name.given.replace(".", " ").replace(" -", "-").split())
    return " ".join("-".join(f"{part[0]}." for part in parts if part) for parts in given)


def _listed(names: list[str], last: str) -> str:
    if len(names) <= 2:
        return f" {last} ".join(names)
    return f"{', '.join(names[:-1])}, {last} {names[-1]}"


def _volume(work: CitationItem) -> str:
    return work.volume + (f"({work.number})" if work.number else "")


def _pages(work: CitationItem) -> str:
    return work.pages.replace("-", "–")


def _page_label(pages: str) -> str:
    return pages and f"{'pp.' if '–' in pages else 'p.'} {pages}"


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def _escaped(text: str) -> str:
    """Also for the words of a link, and for pandoc, which has citations and superscripts."""
    return escape_inline(text, also="[]|@^")
