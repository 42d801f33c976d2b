"""Remembers the last numbered table, so that `fetch --pick` can take rows of it."""

import re
from collections.abc import Sequence

from paperread.errors import PaperreadError, UsageError
from paperread.library.cache import Cache
from paperread.library.store import Library

_NAME = "the last table"


def remember_table(library: Library, ids: Sequence[str]) -> None:
    """An empty id stands for a row that cannot be fetched."""
    Cache(library.settings.cache / "tables").put(_NAME, list(ids))


def picked(library: Library, rows: str) -> list[str]:
    spans = [re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", s) for s in rows.replace(",", " ").split()]
    ranges = [sorted((int(span[1]), int(span[2] or span[1]))) for span in spans if span]
    if not ranges or len(ranges) < len(spans):
        raise UsageError(f"{rows!r} names no rows. Give numbers such as 2,5 or 1-3.")
    if not (table := Cache(library.settings.cache / "tables").get(_NAME)) or not table.value:
        raise PaperreadError(
            "There is no table to pick from. Show one with: paperread search WORDS"
        )
    ids: list[str] = table.value
    if wrong := [row for span in ranges for row in span if not 1 <= row <= len(ids)]:
        raise PaperreadError(f"The last table has no row {wrong[0]}. Pick from 1 to {len(ids)}.")
    numbers = [number for first, last in ranges for number in range(first, last + 1)]
    if blank := [number for number in numbers if not ids[number - 1]]:
        raise PaperreadError(
            f"Row {blank[0]} has no arXiv id or DOI. Leave it out, and look for its title with: "
            "paperread search TITLE"
        )
    return [ids[number - 1] for number in numbers]
