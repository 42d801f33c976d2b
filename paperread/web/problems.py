"""Words a failure for the page: with a button where the page can help, and else with a command."""

from typing import Literal, NamedTuple

from paperread.errors import AmbiguousError, PaperreadError, Remedy
from paperread.model.tex import plain


class Offer(NamedTuple):
    """A remedy that the page can carry out."""

    move: Literal["fetch", "plan", "create", "check", "solution"]
    label: str
    name: str = ""  # of the paper to fetch
    to: str | None = None  # the held paper whose record that completes
    about: str = ""  # the authors and the year of a candidate
    pdf: bool = True  # whether that is fetched too


class Problem(NamedTuple):
    error: str
    advice: str  # for a terminal, where the page takes up none of the offers
    offers: list[Offer]


def problem_of(error: PaperreadError) -> Problem:
    remedy = error.remedy
    if isinstance(error, AmbiguousError) and error.candidates:
        offers = _candidates(error)
    else:
        offers = [offer] if remedy and (offer := _offer(remedy)) else []
    return Problem(str(error), advice_of(remedy), offers)


def advice_of(remedy: Remedy | None) -> str:
    return f"{remedy.purpose} in a terminal, with: {remedy.command}" if remedy else ""


def _offer(remedy: Remedy) -> Offer | None:
    match remedy.action, remedy.arguments, list(remedy.options):
        case "fetch", [name], []:
            return Offer("fetch", remedy.purpose, name)
        case "fetch", [name], ["no_pdf"]:
            return Offer("fetch", "Keep the record alone", name, pdf=False)
        case "plan", [_], [] | ["refresh"]:
            return Offer("plan", remedy.purpose)
        case "reproduce", _, []:
            return Offer("create", "Create the file")
        case "reproduce", _, ["solution"]:
            return Offer("solution", remedy.purpose)
        case "check", _, []:
            return Offer("check", "Check my code")
    return None


def _candidates(error: AmbiguousError) -> list[Offer]:
    offers = []
    for paper in error.candidates:
        facts = (paper.byline, paper.year, paper.arxiv_id or paper.doi)
        about = " · ".join(str(fact) for fact in facts if fact)
        offers.append(Offer("fetch", plain(paper.title), paper.id, error.paper_id, about))
    return [offer for offer in offers if offer.name]
