"""The options with which `list` and `export` choose papers."""

import re
from enum import Enum
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.errors import UsageError
from paperread.model.budgets import STATES

if TYPE_CHECKING:
    from paperread.library.catalogue import Selection


class Order(Enum):
    added = "added"
    title = "title"
    author = "author"
    year = "year"
    category = "category"
    tag = "tag"
    progress = "progress"
    citations = "citations"


Many = list[str] | None
Tag = Annotated[Many, typer.Option("--tag", "-t", metavar="TAG", help="Has this tag; repeatable.")]
Author = Annotated[Many, typer.Option("--author", metavar="NAME", help="Has this author.")]
Year = Annotated[
    str | None, typer.Option("--year", metavar="YEARS", help="2017, 2015-2020, 2020- or -1999.")
]
Category = Annotated[
    Many, typer.Option("--category", "-c", metavar="NAME", help="In cs.CL, or in all of cs.")
]
State = Annotated[Many, typer.Option("--progress", metavar="STATE", help=f"{', '.join(STATES)}.")]
Cited = Annotated[
    int | None,
    typer.Option("--min-citations", min=0, metavar="N", help="Cited at least so often."),
]
Sort = Annotated[
    Order, typer.Option("--sort", metavar="BY", help=f"{', '.join(Order.__members__)}.")
]
Reverse = Annotated[bool, typer.Option("--reverse", "-r", help="Turn the order round.")]
Limit = Annotated[
    int | None, typer.Option("--limit", "-n", min=1, metavar="N", help="At most so many.")
]


def selection(
    tag: Many,
    author: Many,
    year: str | None,
    category: Many,
    progress: Many,
    min_citations: int | None,
    sort: Order,
    reverse: bool,
    limit: int | None,
) -> "Selection":
    from paperread.library.catalogue import Selection
    from paperread.model.text import one_line

    def cleaned(values: Many, split: bool = True) -> tuple[str, ...]:
        parts = (part for value in values or () for part in value.split("," if split else "\0"))
        return tuple(filter(None, map(one_line, parts)))

    states = tuple(state.lower() for state in cleaned(progress))
    if wrong := [state for state in states if state not in STATES]:
        raise UsageError(f"{wrong[0]!r} is no progress. Choose from {', '.join(STATES)}.")
    return Selection(
        cleaned(tag),
        cleaned(author, split=False),
        _years(year) if year else None,
        cleaned(category),
        states,
        min_citations and min(min_citations, 2**62),
        sort.value,
        reverse,
        limit and min(limit, 2**62),
    )


def _years(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{4})?\s*(-|–|\.\.)?\s*((?<!\d)\d{4})?", text.strip())
    if not found or not (found[1] or found[3]):
        raise UsageError(f"{text!r} is no year. Give 2017, 2015-2020, 2020- or -1999.")
    first, last = int(found[1] or 0), int(found[3] or (9999 if found[2] else found[1]))
    return min(first, last), max(first, last)
