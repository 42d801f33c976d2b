"""Remembers the last numbered table, so that `fetch --pick` can take rows of it."""

import re
from collections.abc import Sequence

from paperread.errors import PaperreadError, Remedy, UsageError
from paperread.library.store import Library

_NAME = "the last table"


def remember_table(library: Library, ids: Sequence[str]) -> None:
    """An empty id stands for a row that cannot be fetched."""
    library.cache("tables").put(_NAME, list(ids))


def picked(library: Library, rows: str) -> list[str]:
    spans = [re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", s) for s in rows.replace(",", " ").split()]
    ranges = [sorted((int(span[1]), int(span[2] or span[1]))) for span in spans if span]
    if not ranges or len(ranges) < len(spans):
        raise UsageError(f"{rows!r} names no rows. Give numbers such as 2,5 or 1-3.")
    if not (table := library.cache("tables").get(_NAME)) or not table.value:
        remedy = Remedy("Show one", "search", "WORDS")
        raise PaperreadError("There is no table to pick from.", remedy=remedy)
    ids: list[str] = table.value
    if wrong := [row for span in ranges for row in span if not 1 <= row <= len(ids)]:
        raise PaperreadError(f"The last table has no row {wrong[0]}. Pick from 1 to {len(ids)}.")
    numbers = [number for first, last in ranges for number in range(first, last + 1)]
    if blank := [number for number in numbers if not ids[number - 1]]:
        raise PaperreadError(
            f"Row {blank[0]} has no arXiv id or DOI.",
            remedy=Remedy("Leave it out, and look for its title", "search", "TITLE"),
        )
    return [ids[number - 1] for number in numbers]
