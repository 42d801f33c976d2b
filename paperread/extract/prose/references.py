"""Reads the entries of a bibliography: label, title, year and identifiers."""

import re

from paperread.extract.draft import BibItem
from paperread.model.outline import Reference

_ARXIV = re.compile(
    r"(?i:arxiv[\w ]{0,12}?[:. ]{1,2}(?:org/(?:abs|pdf)/)?|abs/|\[)(\d{4}\.\d{4,5})(?!\d)"
    r"|\b((?:[a-z]+-[a-z]+|math|cs|physics|nlin)(?:\.[A-Z]{2})?/\d{7})\b"
)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s,]+")
_YEAR = re.compile(r"(?<![\w./:–-])((?:18|19|20)\d\d)([a-z]?)(?![\w/–-]|\.\d)")
_QUOTED = re.compile(r"[“\"]([^“”\"]{8,300}?)[,.]?[”\"]")
_PARTICLE = r"(?:(?:van|von|de|der|den|del|di|da|la|le|dos|ten|ter|[Vv]an|De|Di|Le) )*"
_NAME = rf"{_PARTICLE}[^\W\da-z_][\w’'-]+"
_INITIALS = r"(?:[^\W\da-z_][a-z]?\.(?:[ -]?[^\W\d_]\.)*)"
_JOIN = r"(?:, and |, & |, | and | & |; )"
_PERSON = rf"{_NAME}(?: {_INITIALS})?(?: {_NAME}){{1,2}}"


def _list_of(person: str) -> re.Pattern[str]:
    # Atomic, or a long list that fails at its end would be tried in every possible division.
    return re.compile(rf"{person}(?>{_JOIN}{person}(?![\w’'-]))*(?:,? ?et al\.?)?[.,:]? ")


_INITIALS_FIRST = _list_of(rf"{_INITIALS} ?{_NAME}(?: {_NAME})?(?:,? Jr\.)?")
_SURNAME_FIRST = _list_of(rf"{_NAME}(?: {_NAME})?, {_INITIALS}")
_FULL_NAMES = re.compile(rf"(?>{_PERSON}, (?!and ))*{_PERSON},? and {_PERSON}, ")
_END_OF_AUTHORS = re.compile(
    r"(?<=[^\W\d_]{2})(?<! Jr)(?<! St)\. |(?<= [A-Z]\.) (?=\(?\d{4})|,? (?=[“\"]|\(?\d{4})|,(?=“)"
)
_VENUE = re.compile(
    r"(?i:arxiv|in |proc\b|https?:|url )|(?:[A-Z][a-z]{0,7}\. ?){2}|[A-Z][a-z]{0,5}\.?$"
    r"|.{0,40}\d+, \d"
    r"|J\. |Phys|Nature\b|Science\b|JHEP|JCAP|ApJ|MNRAS"
)
_END_OF_TITLE = re.compile(
    r"(?<!\bvs)(?<!\b[A-Z])\. |\.$|(?<=[?!]) (?=In |[A-Z]\w+[.,]|arXiv)|, (?:in |In )"
    r"|, \(?(?:19|20)\d\d|,? \(?arXiv| \((?:19|20)\d\d\)| \["
    r"|, (?=[A-Z][a-z]{0,7}\. ?[A-Z\d(]|[A-Z][\w ]{1,40} \(?\d|[A-Z]{3})"
)


def read_entry(entry: BibItem) -> Reference:
    text = entry.text
    arxiv, doi = _ARXIV.search(text), _DOI.search(text)
    authors, rest = _split_authors(text)
    year = _year(text, rest)
    label = entry.label
    if not label:
        names = surnames(authors)
        more = " et al." if len(names) > 2 or "et al" in authors else ""
        who = " and ".join(names) if len(names) == 2 and not more else "".join(names[:1]) + more
        label = f"{who}, {year}" if year else who
    return Reference(
        label,
        text,
        title=_title(rest),
        year=int(year[:4]) if year else None,
        arxiv_id=(arxiv[1] or arxiv[2]) if arxiv else None,
        doi=doi[0].rstrip(".;]").removesuffix(")" if "(" not in doi[0] else "") if doi else None,
    )


def _year(text: str, rest: str) -> str:
    """With its letter, as in "2018a". It follows the authors, or else it comes last."""
    years = list(_YEAR.finditer(text))
    early = _YEAR.match(rest.lstrip("("))
    bracketed = [year for year in years if text[year.end() : year.end() + 1] == ")"]
    options = [early] if early else bracketed or years
    return options[-1][0] if options else ""


def _split_authors(text: str) -> tuple[str, str]:
    head = text[:600]
    listed = _SURNAME_FIRST.match(head) or _INITIALS_FIRST.match(head) or _FULL_NAMES.match(head)
    if listed and not re.match(r"(and |et al|[A-Z]\.[ -])", text[listed.end() :]):
        return listed[0], text[listed.end() :]
    stop = _END_OF_AUTHORS.search(text)
    return (text[: stop.start()], text[stop.end() :]) if stop else (text, "")


def surnames(authors: str) -> list[str]:
    authors = re.sub(r",? ?et al\.?", "", authors).strip(" .,:")
    names = []
    for person in re.split(_JOIN, authors):
        words = [
            word
            for word in person.split()
            if not re.fullmatch(r"(?:[A-Z]\.?-?){1,3}|Jr\.?|\w\.", word)
        ]
        if words:
            particles = [word for word in words[:-1] if word.islower()]
            names.append(" ".join([*particles, words[-1]]))
    return names or authors.split()[:1]


def _title(rest: str) -> str | None:
    rest = re.sub(r"^\(?(?:18|19|20)\d\d[a-z]?\)?[.,:]? ", "", rest)
    if quoted := _QUOTED.match(rest):
        return quoted[1]
    if _VENUE.match(rest) and not re.match(r"In [a-z]|Physic(s|al|ally) [a-z]", rest):
        return None
    title = _END_OF_TITLE.split(rest, maxsplit=1)[0].strip(" ,")
    return title if 4 < len(title) < 250 and re.search("[a-z]{3}", title) else None
