"""Writes a reference as a line for people: Markdown, APA (7th edition) and IEEE."""

import re
from collections.abc import Iterator

from paperread.bib.reference import Reference
from paperread.model.names import Name
from paperread.model.tex import plain

_WORD = re.compile(r"([^\W_]+(?:['’][a-z]+)?)")
_BRACED = re.compile(r"\{(?!\\)((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")


def markdown(reference: Reference) -> str:
    names = [name.whole for name in reference.names]
    cut = len(names) > 10 or reference.more_names
    authors = f"{', '.join(names[:3])} et al." if cut else _listed(names, "and")
    title = _escaped(reference.title)
    if url := re.sub(r"[()<>\s]", lambda found: f"%{ord(found[0]):02X}", reference.url):
        title = f"[{title}]({url})" if url.startswith(("http://", "https://")) else title
    venue = f"*{_escaped(reference.venue)}*" if reference.venue else _escaped(reference.publisher)
    place = _joined(
        f"{venue} {_escaped(_volume(reference))}".strip(),
        _escaped(_pages(reference)),
        reference.arxiv_id and f"arXiv:{reference.arxiv_id}",
        reference.year,
    )
    return _sentences(_escaped(authors), title, place) + "\n"


def apa(reference: Reference) -> str:
    names = [_joined(n.surname, _initials(n), n.suffix) for n in reference.names]
    if len(names) > 20:
        authors = f"{', '.join(names[:19])}, . . . {names[-1]}"
    elif reference.more_names:
        authors = f"{', '.join(names)}, et al."
    else:
        authors = ", & ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    title, pages = _sentence_case(reference), _pages(reference)
    if reference.kind == "preprint":
        title, place = f"{title} (arXiv:{reference.arxiv_id})", ["arXiv"]
    elif reference.kind == "article":
        place = [_joined(reference.venue, _volume(reference), pages)]
    elif reference.kind in ("inproceedings", "incollection") and reference.venue:
        within = f" ({_page_label(pages)})" if pages else ""
        place = [f"In {reference.venue}{within}", reference.publisher]
    else:
        place = [reference.venue or reference.publisher]
    date = f"({reference.year or 'n.d.'})"
    opening = (authors, date, title) if authors else (title, date)
    return f"{_sentences(*opening, *place)} {reference.url}".rstrip() + "\n"


def ieee(reference: Reference) -> str:
    names = [_joined(f"{_initials(n)} {n.surname}".strip(), n.suffix) for n in reference.names]
    cut = names and (len(names) > 6 or reference.more_names)
    authors = f"{names[0]} et al." if cut else _listed(names, "and")
    volume = reference.volume and f"vol. {reference.volume}"
    number = reference.number and f"no. {reference.number}"
    pages, year = _page_label(_pages(reference)), reference.year
    if reference.kind == "preprint":
        place = _joined(year, f"arXiv:{reference.arxiv_id}")
    elif reference.kind == "article":
        place = _joined(reference.venue, volume, number, pages, year)
    elif reference.venue:
        place = _joined(f"in {reference.venue}", volume, year, pages)
    else:
        place = _joined(reference.publisher, year)
    place = _joined(place, reference.doi and f"doi: {reference.doi}")
    if reference.kind == "book":
        return _sentences(_joined(authors, reference.title), place) + "\n"
    title = _sentence_case(reference)
    stop = "" if title.endswith(("?", "!", ".")) else "," if place else "."
    quoted = _joined(authors, f"“{title}{stop}”")
    return (_sentences(f"{quoted} {place}") if place else quoted) + "\n"


def title_parts(reference: Reference) -> Iterator[tuple[str, bool]]:
    """Yield the words of the title and what is between them, each with whether its case is kept."""
    kept = set(_WORD.findall(" ".join(map(plain, _BRACED.findall(reference.cased_title)))))
    for part in _WORD.split(reference.title):
        yield part, part in kept or part[1:] != part[1:].lower() or not part[:1].isascii()


def _sentence_case(reference: Reference) -> str:
    out = ""
    for part, kept in title_parts(reference):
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


def _volume(reference: Reference) -> str:
    return reference.volume + (f"({reference.number})" if reference.number else "")


def _pages(reference: Reference) -> str:
    return reference.pages.replace("-", "–")


def _page_label(pages: str) -> str:
    return pages and f"{'pp.' if '–' in pages else 'p.'} {pages}"


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$^~@#&|]", r"\\\g<0>", text)
