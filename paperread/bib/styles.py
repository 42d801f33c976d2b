"""Writes a reference as a line for people: Markdown, APA (7th edition) and IEEE."""

import re
from collections.abc import Iterator

from paperread.bib.citation_item import CitationItem
from paperread.model.names import Name
from paperread.model.tex import plain

_WORD = re.compile(r"([^\W_]+(?:['’][a-z]+)?)")
_BRACED = re.compile(r"\{(?!\\)((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")


def markdown(work: CitationItem) -> str:
    names = [name.whole for name in work.names]
    cut = len(names) > 10 or work.more_names
    authors = f"{', '.join(names[:3])} et al." if cut else _listed(names, "and")
    title = _escaped(work.title)
    if url := re.sub(r"[()<>\s]", lambda found: f"%{ord(found[0]):02X}", work.url):
        title = f"[{title}]({url})" if url.startswith(("http://", "https://")) else title
    venue = f"*{_escaped(work.venue)}*" if work.venue else _escaped(work.publisher)
    place = _joined(
        f"{venue} {_escaped(_volume(work))}".strip(),
        _escaped(_pages(work)),
        work.arxiv_id and f"arXiv:{work.arxiv_id}",
        work.year,
    )
    return _sentences(_escaped(authors), title, place) + "\n"


def apa(work: CitationItem) -> str:
    names = [_joined(n.surname, _initials(n), n.suffix) for n in work.names]
    if len(names) > 20:
        authors = f"{', '.join(names[:19])}, . . . {names[-1]}"
    elif work.more_names:
        authors = f"{', '.join(names)}, et al."
    else:
        authors = ", & ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    title, pages = _sentence_case(work), _pages(work)
    if work.kind == "preprint":
        title, place = f"{title} (arXiv:{work.arxiv_id})", ["arXiv"]
    elif work.kind == "article":
        place = [_joined(work.venue, _volume(work), pages)]
    elif work.kind in ("inproceedings", "incollection") and work.venue:
        within = f" ({_page_label(pages)})" if pages else ""
        place = [f"In {work.venue}{within}", work.publisher]
    else:
        place = [work.venue or work.publisher]
    date = f"({work.year or 'n.d.'})"
    opening = (authors, date, title) if authors else (title, date)
    return f"{_sentences(*opening, *place)} {work.url}".rstrip() + "\n"


def ieee(work: CitationItem) -> str:
    names = [_joined(f"{_initials(n)} {n.surname}".strip(), n.suffix) for n in work.names]
    cut = names and (len(names) > 6 or work.more_names)
    authors = f"{names[0]} et al." if cut else _listed(names, "and")
    volume = work.volume and f"vol. {work.volume}"
    number = work.number and f"no. {work.number}"
    pages, year = _page_label(_pages(work)), work.year
    if work.kind == "preprint":
        place = _joined(year, f"arXiv:{work.arxiv_id}")
    elif work.kind == "article":
        place = _joined(work.venue, volume, number, pages, year)
    elif work.venue:
        place = _joined(f"in {work.venue}", volume, year, pages)
    else:
        place = _joined(work.publisher, year)
    place = _joined(place, work.doi and f"doi: {work.doi}")
    if work.kind == "book":
        return _sentences(_joined(authors, work.title), place) + "\n"
    title = _sentence_case(work)
    stop = "" if title.endswith(("?", "!", ".")) else "," if place else "."
    quoted = _joined(authors, f"“{title}{stop}”")
    return (_sentences(f"{quoted} {place}") if place else quoted) + "\n"


def title_parts(work: CitationItem) -> Iterator[tuple[str, bool]]:
    """Yield the words of the title and what is between them, each with whether its case is kept."""
    kept = set(_WORD.findall(" ".join(map(plain, _BRACED.findall(work.cased_title)))))
    for part in _WORD.split(work.title):
        yield part, part in kept or part[1:] != part[1:].lower() or not part[:1].isascii()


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
    return re.sub(r"[\\`*_\[\]<>$^~@#&|]", r"\\\g<0>", text)
