"""Finds a held paper by any of its names."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from paperread.errors import AmbiguousError, NotHeldError, PaperreadError, Remedy
from paperread.library.store import Library
from paperread.model import identifiers
from paperread.model.identifiers import Identifier
from paperread.model.links import WebLink
from paperread.model.matching import same_title, title_key
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import one_line, shorten, words
from paperread.model.works import same_work

if TYPE_CHECKING:
    from paperread.model.outline import Reference

LINKS = "links"  # the cache of the papers that links gave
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
        paper = library.get(name) or by_key(library, name) or by_field(library, "id", name)
        if paper or not name.startswith(("http://", "https://")):
            return paper or _by_title(library, name)
    if paper := by_link(library, WebLink(name.partition("#")[0], is_typed=True)):
        return paper
    raise NotHeldError("No paper is known by that link.", remedy=Remedy("Get it", "fetch", name))


def by_link(library: Library, link: WebLink) -> Paper | None:
    """The paper that a link with no id gave before. No record has it, as it may hold a secret."""
    if known := library.cache(LINKS).get(link.name):
        with suppress(NotHeldError):
            return by_name(library, str(known.value))
    return None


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
    with library.index.visit():
        held = library.get(identifier.id) or by_field(library, column, identifier.id)
        # Some publishers' keys are DOIs, and an indexed name is among a paper's aliases.
        return held or by_key(library, identifier.id)


def by_key(library: Library, key: str) -> Paper | None:
    """Keys are compared without case, as BibTeX does, but the very spelling comes first.

    Then comes a present key, and last a former one. A key that still names two papers is an error.
    """
    papers = claimants(library, key)
    papers = (
        [paper for paper in papers if paper.key == key]
        or [paper for paper in papers if paper.key.lower() == key.lower()]
        or papers
    )
    if len(papers) > 1:
        raise disputed(key, papers)
    return papers[0] if papers else None


def claimants(library: Library, key: str) -> list[Paper]:
    """Return the papers that have or had a key. Any folder may have come with a `git pull`."""
    with library.index.visit():
        papers = _select(library, "key = ? ORDER BY folder", key)
        papers += _select(library, "aliases IS NOT NULL AND instr(aliases, ?)", f" {key.lower()} ")
    return list({paper.id: paper for paper in papers}.values())


def disputed(key: str, papers: Sequence[Paper]) -> AmbiguousError:
    named = " and ".join(f"{paper.id} ({shorten(paper.title, 40)})" for paper in papers)
    remedy = Remedy("Give one of them another", "key", papers[-1].id, "NEW")
    return AmbiguousError(f"The key {key} names {named}.", remedy=remedy)


def by_field(library: Library, column: str, value: str) -> Paper | None:
    """Look a paper up by id, arxiv_id, doi or pdf_sha256.

    A hit is checked against its record. Only a miss costs a look at every folder.
    """
    if not library.papers.is_dir():
        return None
    sql = f"SELECT folder FROM papers WHERE {column} = ? ORDER BY added, folder"
    for catches_up in (False, True):
        if catches_up:
            library.index.sync()
        for (folder,) in library.index.select(sql, [value]):
            paper = library.read(folder)
            if paper and getattr(paper, column) == value:
                return paper
    return None


def twin(library: Library, paper: Paper) -> Paper | None:
    """Return the held paper that is this one, perhaps under another kind of id."""
    return next((held for held in rivals(library, paper) if same_work(paper, held)), None)


def namesakes(library: Library, paper: Paper) -> list[Paper]:
    """Return the held papers that have one of this one's ids, or have or had its title."""
    condition = "former_titles IS NOT NULL AND instr(former_titles, ?)"
    with library.index.visit():
        papers = rivals(library, paper)
        papers += _select(library, condition, f" {title_key(paper.full_title)} ")
    return list({held.id: held for held in papers}.values())


def rivals(library: Library, paper: Paper) -> list[Paper]:
    """Return the held papers that have one of this one's ids, or its title."""
    condition = "id = ? OR arxiv_id = ? OR doi = ? OR title_key = ?"
    found = _select(
        library, condition, paper.id, paper.arxiv_id, paper.doi, title_key(paper.full_title)
    )
    return sorted(found, key=lambda held: (held.id != paper.id, held.added or ""))


def with_pdf(library: Library, digest: str) -> list[Paper]:
    return _select(library, "pdf_sha256 = ? ORDER BY added, folder", digest)


def named_in(library: Library, references: Sequence["Reference"]) -> list[Paper]:
    """Return the held papers whose id or title stands anywhere in a bibliography."""
    ids = " ".join(f" {entry.arxiv_id} {entry.doi} " for entry in references)
    text = " ".join(title_key(f"{entry.text} {entry.title or ''}") for entry in references)
    condition = """instr(?1, ' ' || arxiv_id || ' ') OR instr(?1, ' ' || doi || ' ')
        OR (title_key != '' AND instr(?2, title_key)) ORDER BY title_words"""
    return _select(library, condition, ids, text) if references else []


def held_copy(library: Library, paper: Paper) -> Paper | None:
    """As `twin`, for marking a row: a damaged record is no reason to stop."""
    try:
        return twin(library, paper)
    except PaperreadError:
        return None


def with_title(library: Library, title: str) -> list[Paper]:
    papers = _select(library, "title_key = ?", title_key(title))
    return [paper for paper in papers if same_title(title, paper.full_title)]


def _by_title(library: Library, name: str) -> Paper:
    asked = words(plain(name))[:50]
    matches = with_title(library, name) if asked else []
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
    with library.index.visit():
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
