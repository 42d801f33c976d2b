"""Finds a held paper by any of its names."""

from paperread.errors import AmbiguousError, NotHeldError, PaperreadError, Remedy
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.identifiers import Identifier
from paperread.model.matching import same_paper, title_key
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import one_line, shorten, words

FIRST_STEP = Remedy("Start", "fetch", "1706.03762")


def choose(library: Library, name: str | None) -> Paper:
    return current(library) if name is None else by_name(library, name)


def by_name(library: Library, name: str) -> Paper:
    """Return the paper that an id, a link, a key or words of the title name."""
    name = one_line(name)
    if identifier := identifiers.parse(name):
        if paper := by_identifier(library, identifier):
            return paper
        remedy = Remedy("Get it", "fetch", str(identifier))
        raise NotHeldError(f"{identifier.id} is not in the library.", identifier.id, remedy)
    with library.index.visit():
        paper = library.get(name) or by_field(library, "key", name) or by_field(library, "id", name)
        return paper or _by_title(library, name)


def current(library: Library) -> Paper:
    if (name := library.current_id) and (
        paper := library.get(name) or by_field(library, "id", name)
    ):
        return paper
    held = _select(library, "problem IS NULL LIMIT 2")
    if len(held) == 1:
        return held[0]
    if held:
        remedy = Remedy("Name one, or choose", "use", "PAPER")
        raise AmbiguousError("No paper is current.", remedy=remedy)
    raise NotHeldError("The library is empty.", remedy=FIRST_STEP)


def by_identifier(library: Library, identifier: Identifier) -> Paper | None:
    column = "doi" if identifier.is_doi else "arxiv_id"
    held = library.get(identifier.id) or by_field(library, column, identifier.id)
    return held or by_field(library, "key", identifier.id)  # some publishers' keys are DOIs


def by_field(library: Library, column: str, value: str) -> Paper | None:
    """Look a paper up by id, key, arxiv_id, doi or pdf_sha256.

    A hit is checked against its record. Only a miss costs a look at every folder.
    """
    if not library.papers.is_dir():
        return None
    # Keys are compared without case, as BibTeX does, but one with the very spelling comes first.
    sql = (
        f"SELECT folder FROM papers WHERE {column} = ?1 ORDER BY {column} = ?1 COLLATE BINARY DESC"
    )
    for catches_up in (False, True):
        if catches_up:
            library.index.sync()
        for (folder,) in library.index.select(sql, [value]):
            paper = library.read(folder)
            if paper and (getattr(paper, column) or "").lower() == value.lower():
                return paper
    return None


def twin(library: Library, paper: Paper) -> Paper | None:
    """Return the held paper that is this one, perhaps under another kind of id."""
    if held := library.get(paper.id):
        return held
    condition = "id = ? OR arxiv_id = ? OR doi = ? OR title_key = ?"
    rivals = _select(
        library, condition, paper.id, paper.arxiv_id, paper.doi, title_key(paper.title)
    )
    return next((held for held in rivals if held.id == paper.id or same_paper(paper, held)), None)


def held_copy(library: Library, paper: Paper) -> Paper | None:
    """As `twin`, for marking a row: a damaged record is no reason to stop."""
    try:
        return twin(library, paper)
    except PaperreadError:
        return None


def with_title(library: Library, key: str) -> list[Paper]:
    """Return the papers whose title has this `title_key`."""
    return _select(library, "title_key = ?", key)


def _by_title(library: Library, name: str) -> Paper:
    asked = words(plain(name))[:50]
    matches = with_title(library, title_key(name)) if asked else []
    for pattern in ("% {} %", "% {}%") if asked else ():  # whole words, then their beginnings
        condition = " AND ".join(["title_words LIKE ?"] * len(asked)) + " LIMIT 4"
        matches = matches or _select(library, condition, *map(pattern.format, asked))
    if len(matches) == 1:
        return matches[0]
    name = shorten(name, 60)
    if not matches:
        raise NotHeldError(
            f'"{name}" is no arXiv id, link or DOI, and no key or title in the library.',
            remedy=Remedy("Give an id such as 1706.03762, or see what is held", "list"),
        )
    shown = ", ".join(f"{paper.key} ({shorten(paper.title, 40)})" for paper in matches[:3])
    more = " and more" if len(matches) > 3 else ""
    raise AmbiguousError(f'"{name}" fits {shown}{more}. Give a key or more words.')


def _select(library: Library, condition: str, *values: object) -> list[Paper]:
    if not library.papers.is_dir():
        return []
    library.index.sync()
    rows = library.index.select(f"SELECT folder FROM papers WHERE {condition}", values)
    return [paper for (folder,) in rows if (paper := library.read(folder))]


def completions(library: Library, start: str) -> list[tuple[str, str]]:
    """Return the keys, or else the ids, that begin with `start`, each with its title."""
    for column in ("key", "id"):
        papers = _select(library, f"substr({column}, 1, ?) = ? LIMIT 200", len(start), start)
        if papers:
            return [(one_line(getattr(p, column)), shorten(one_line(p.title), 60)) for p in papers]
    return []
