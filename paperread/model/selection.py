"""The conditions by which papers of the library are chosen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paperread.errors import UsageError
from paperread.model.budgets import STATES
from paperread.model.ranges import check_range
from paperread.model.text import one_line

ORDERS = ("added", "title", "author", "year", "category", "tag", "progress", "citations")
_LARGEST_NUMBER = 2**62  # that SQLite takes

Values = str | Sequence[str] | None


@dataclass(frozen=True)
class Selection:
    """A paper must meet every condition: all the tags and authors, one category, one state."""

    tags: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    years: tuple[int, int] | None = None
    categories: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    min_citations: int | None = None
    order: str = "added"
    reverse: bool = False
    limit: int | None = None

    @property
    def has_conditions(self) -> bool:
        return self != Selection(order=self.order, reverse=self.reverse, limit=self.limit)


def parse_selection(
    tag: Values = None,
    author: Values = None,
    year: str | int | None = None,
    category: Values = None,
    progress: Values = None,
    min_citations: int | None = None,
    sort: str = "added",
    reverse: bool = False,
    limit: int | None = None,
) -> Selection:
    """Read the filters as the user gives them."""
    check_range("--min-citations", min_citations, 0)
    check_range("--limit", limit, 1)
    states = tuple(state.lower() for state in split_values(progress))
    if wrong := [state for state in states if state not in STATES]:
        raise UsageError(f"{wrong[0]!r} is no progress. Choose from {', '.join(STATES)}.")
    if sort not in ORDERS:
        raise UsageError(f"{sort!r} is no order. Choose from {', '.join(ORDERS)}.")
    return Selection(
        split_values(tag),
        tuple(filter(None, map(one_line, as_list(author)))),
        _years(str(year)) if year else None,
        split_values(category),
        states,
        min_citations and min(min_citations, _LARGEST_NUMBER),
        sort,
        reverse,
        limit and min(limit, _LARGEST_NUMBER),
    )


def as_list(values: Values) -> list[str]:
    return [values] if isinstance(values, str) else list(values or ())


def split_values(values: Values) -> tuple[str, ...]:
    """An option may be repeated, or hold several values between commas."""
    parts = (part for value in as_list(values) for part in value.split(","))
    return tuple(filter(None, map(one_line, parts)))


def _years(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{4})?\s*(-|–|\.\.)?\s*((?<!\d)\d{4})?", text.strip())
    if not found or not (found[1] or found[3]):
        raise UsageError(f"{text!r} is no year. Give 2017, 2015-2020, 2020- or -1999.")
    first, last = int(found[1] or 0), int(found[3] or (9999 if found[2] else found[1]))
    return min(first, last), max(first, last)
