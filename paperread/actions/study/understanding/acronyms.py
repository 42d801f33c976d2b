"""Explains the acronyms that a paper uses without spelling them out."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from paperread.actions.kinship import are_related
from paperread.actions.manage.indexing import READERS
from paperread.errors import PaperreadError
from paperread.library.fulltext import index_text
from paperread.library.glossary import Glossary, Term
from paperread.library.store import Library
from paperread.model.explanation import Explanation
from paperread.model.outline import Acronym, Outline, Reference, Usage
from paperread.model.paper import Paper
from paperread.model.text import shorten, words

CATCH_UP_SECONDS = 1.0
_MOST_CANDIDATES = 30


def with_acronyms(library: Library, paper: Paper, outline: Outline, glossary: Glossary) -> Outline:
    """Try, in this order: a related paper in the library, the work cited, the glossary.

    A cited work whose title shows no tie to the acronym may be cited for another reason, as in
    "the Neural GPU [16]". It is only pointed to, and only if the glossary has nothing.
    """
    if outline.unexplained:
        _catch_up(library, paper)
    found, left = [], []
    for usage in outline.unexplained:
        cited = _from_reference(usage, outline)
        acronym = (
            from_library(library, paper, outline, usage.short)
            or (cited if cited and _is_about(cited.long, usage.short) else None)
            or from_glossary(glossary.exactly(usage.short), usage.short)
            or cited
        )
        if acronym:
            found.append(replace(acronym, page=usage.first.page, section=usage.first.section))
        else:
            left.append(usage)
    return replace(outline, acronyms=(*outline.acronyms, *found), unexplained=tuple(left))


def explanation(acronym: Acronym, glossary: Glossary) -> Explanation:
    short, long, detail = acronym.short, acronym.long, acronym.detail
    if acronym.origin == "glossary":
        meaning = f"{long}. {detail}" if detail and detail != long else long
        return Explanation(short, "glossary", meaning, "the glossary")
    # The glossary may know other words for these letters, and then has nothing to add.
    term = glossary.exactly(short)
    fits = term and (acronym.origin == "reference" or _agree(term.long or short, long))
    plain = term.means if term and fits else None
    if acronym.origin == "paper":
        return Explanation(short, "paper", long, "this paper", acronym.page, plain)
    if acronym.origin == "library":
        return Explanation(short, "library", long, f"{detail} in your library", None, plain)
    source = f"{detail}, the work cited at its first use"
    return Explanation(short, "reference", f"see “{long}”", source, None, plain)


def from_library(
    library: Library, paper: Paper | None, outline: Outline, short: str
) -> Acronym | None:
    """The meaning that most papers give, from one that is related to `paper` if there is one."""
    if not library.papers.is_dir():
        return None
    sql = """SELECT long, folder, key FROM spelled JOIN papers USING (folder)
        WHERE short = ? AND id != ? LIMIT 200"""
    rows = library.index.select(sql, (short, paper.id if paper else ""))
    votes = Counter(row[0].lower() for row in rows)
    rows.sort(key=lambda row: (-votes[row[0].lower()], row[2]))
    for long, folder, key in rows[:_MOST_CANDIDATES]:
        with suppress(PaperreadError):  # a damaged record is named elsewhere
            other = library.read(folder)
            if other and (not paper or are_related(paper, outline, other)):
                return Acronym(short, long, "library", detail=key)
    return None


def from_glossary(term: Term | None, short: str) -> Acronym | None:
    return Acronym(short, term.long or term.means, "glossary", detail=term.means) if term else None


def _from_reference(usage: Usage, outline: Outline) -> Acronym | None:
    if usage.reference is None:
        return None
    reference = outline.references[usage.reference]
    quoted = re.search(r"“([^“”]{8,})”", reference.text)
    title = reference.title or (quoted[1].rstrip(".,") if quoted else shorten(reference.text, 160))
    return Acronym(usage.short, title, "reference", detail=_cited_as(reference))


def _is_about(title: str, short: str) -> bool:
    """Whether a title opens with the acronym, brackets it, or has words with its initials."""
    letters = "".join(c for c in short.lower() if c.isalpha())
    if re.search(rf"^{re.escape(short)}\b|\({re.escape(short)}s?\)", title, re.IGNORECASE):
        return True
    parts = words(title)
    initials = ("".join(w[0] for w in parts if len(w) > least) for least in (0, 2, 3))
    return len(letters) > 2 and any(letters in spelled for spelled in initials)


def _cited_as(reference: Reference) -> str:
    is_number = re.fullmatch(r"[\w+]{1,8}", reference.label)
    return f"[{reference.label}]" if is_number else reference.label


def _agree(one: str, other: str) -> bool:
    first, second = ({word[:5] for word in words(text)} for text in (one, other))
    return 2 * len(first & second) > min(len(first), len(second))


def _catch_up(library: Library, paper: Paper) -> None:
    """Index, for a bounded time, the other papers that a deleted cache has forgotten."""
    index = library.index
    if len(index.select("SELECT 1 FROM papers LIMIT 2")) < 2:
        index.sync()
    counts = index.select("SELECT (SELECT count(*) FROM papers) - (SELECT count(*) FROM texts)")
    if counts[0][0] > 0:
        sql = "SELECT folder FROM papers WHERE id != ? AND folder NOT IN (SELECT folder FROM texts)"
        folders = [folder for (folder,) in index.select(f"{sql} LIMIT 500", [paper.id])]
        index_text(library, folders, READERS, CATCH_UP_SECONDS)
