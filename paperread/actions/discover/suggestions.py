"""Ranks the papers around a paper, each with its reason."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from paperread.model.linked_papers import Links
from paperread.model.matching import same_title
from paperread.model.outline import Outline, Reference
from paperread.model.paper import Paper
from paperread.model.text import counted, first_few, shorten
from paperread.model.works import same_work

_INFLUENCE = 0.5  # beside 1 for the reference that the text leans on most
_INFLUENTIAL = "Semantic Scholar marks it influential"


@dataclass(frozen=True)
class Suggestion:
    paper: Paper
    reason: str


def read_first(
    citing: Paper, outline: Outline, known: Links | None, limit: int
) -> list[Suggestion]:
    """Rank the references by how often and where the text cites them, and by their influence."""
    left = list(known.links) if known else []
    heaviest = max((reference.weight for reference in outline.references), default=0) or 1
    scored = []
    for reference in outline.references:
        paper = as_paper(reference)
        link = next((link for link in left if _is_entry_for(paper, link.paper)), None)
        if link:
            left.remove(link)
            paper = replace(link.paper, id=paper.arxiv_id or link.paper.id or paper.id)
        reasons = [how_cited(reference, outline)] if reference.citations else []
        score = reference.weight / heaviest
        if link and link.influential:
            reasons.append(_INFLUENTIAL)
            score += _INFLUENCE
        if reasons:
            scored.append((score, Suggestion(paper, "; ".join(reasons))))
    for link in left:
        score, reason = (_INFLUENCE, _INFLUENTIAL) if link.influential else (0, "in its references")
        scored.append((score, Suggestion(link.paper, reason)))
    scored.sort(key=lambda pair: (-pair[0], -(pair[1].paper.citation_count or 0)))
    return _distinct((suggestion for _, suggestion in scored), [citing], limit)


def read_next(citing: Links | None, shown: Sequence[Paper], limit: int) -> list[Suggestion]:
    """Papers that build on it come before those that only cite it; then the most cited."""
    links = sorted(
        citing.links if citing else (),
        key=lambda link: (not link.influential, -(link.paper.citation_count or 0)),
    )
    reasons = {True: "builds on it, says Semantic Scholar", False: "cites it"}
    return _distinct(
        (Suggestion(link.paper, reasons[link.influential]) for link in links), shown, limit
    )


def similar(alike: Links | None, shown: Sequence[Paper], limit: int) -> list[Suggestion]:
    ranked = enumerate(alike.links if alike else (), 1)
    reason = "Semantic Scholar's recommendation no. {}"
    return _distinct((Suggestion(x.paper, reason.format(n)) for n, x in ranked), shown, limit)


def _distinct(
    suggestions: Iterable[Suggestion], shown: Sequence[Paper], limit: int
) -> list[Suggestion]:
    kept: list[Suggestion] = []
    taken = list(shown)
    for suggestion in suggestions:
        if len(kept) == limit:
            break
        if not any(_is_entry_for(suggestion.paper, paper) for paper in taken):
            kept.append(suggestion)
            taken.append(suggestion.paper)
    return kept


def _is_entry_for(listed: Paper, paper: Paper) -> bool:
    """A bibliography's entry is read without its authors, so the other's are lent to it."""
    if not listed.authors and same_title(listed.title, paper.title):
        listed = replace(listed, authors=paper.authors, family_names=paper.family_names)
    return same_work(listed, paper)


def as_paper(reference: Reference) -> Paper:
    return Paper(
        id=reference.arxiv_id or reference.doi or "",
        title=reference.title or shorten(reference.text, 160),
        year=reference.year,
        arxiv_id=reference.arxiv_id,
        doi=reference.doi,
    )


def how_cited(reference: Reference, outline: Outline) -> str:
    sections = [outline.sections[index] for index in reference.sections]
    names = list(dict.fromkeys(f"§{s.number}" if s.number else s.title for s in sections))
    where = f", in {first_few(names, 4)}" if names else ""
    return f"cited {counted(reference.citations, 'time')}{where}"
