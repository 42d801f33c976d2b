"""Ranks the papers around a paper, each with its reason."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from paperread.model.matching import title_key
from paperread.model.outline import Outline, Reference
from paperread.model.paper import Paper
from paperread.model.text import counted, first_few, shorten

_INFLUENCE = 0.5  # beside 1 for the reference that the text leans on most
_INFLUENTIAL = "Semantic Scholar marks it influential"


@dataclass(frozen=True)
class Link:
    """A paper that cites another or is cited by it. Its id is empty if it has none."""

    paper: Paper
    influential: bool = False


@dataclass(frozen=True)
class Links:
    links: tuple[Link, ...] = ()
    rows: int = 0  # how many were looked at
    next: int | None = None  # where the rest begins, if there is more


@dataclass(frozen=True)
class Suggestion:
    paper: Paper
    reason: str


def read_first(
    citing: Paper, outline: Outline, known: Links | None, limit: int
) -> list[Suggestion]:
    """Rank the references by how often and where the text cites them, and by their influence."""
    left = list(known.links) if known else []
    by_name = {name: link for link in left for name in _names(link.paper)}
    heaviest = max((reference.weight for reference in outline.references), default=0) or 1
    scored = []
    for reference in outline.references:
        paper = _as_paper(reference)
        link = next(filter(None, map(by_name.get, _names(paper))), None)
        if link in left:
            left.remove(link)
            paper = replace(link.paper, id=paper.arxiv_id or link.paper.id or paper.id)
        reasons = [_how_cited(reference, outline)] if reference.citations else []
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
    taken = {name for paper in shown for name in _names(paper)}
    kept: list[Suggestion] = []
    for suggestion in suggestions:
        if len(kept) < limit and taken.isdisjoint(names := _names(suggestion.paper)):
            kept.append(suggestion)
            taken.update(names)
    return kept


def _names(paper: Paper) -> list[str]:
    return [name for name in (paper.arxiv_id, paper.doi, title_key(paper.title)) if name]


def _as_paper(reference: Reference) -> Paper:
    return Paper(
        id=reference.arxiv_id or reference.doi or "",
        title=reference.title or shorten(reference.text, 160),
        year=reference.year,
        arxiv_id=reference.arxiv_id,
        doi=reference.doi,
    )


def _how_cited(reference: Reference, outline: Outline) -> str:
    sections = [outline.sections[index] for index in reference.sections]
    names = list(dict.fromkeys(f"§{s.number}" if s.number else s.title for s in sections))
    where = f", in {first_few(names, 4)}" if names else ""
    return f"cited {counted(reference.citations, 'time')}{where}"
