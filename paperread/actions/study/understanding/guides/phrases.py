"""Wording that the guides share."""

from collections.abc import Iterable

from paperread.model.text import enumerated, shorten

_LONGEST_NAME = 60  # characters


def quoted(name: str) -> str:
    return f"“{shorten(name, _LONGEST_NAME)}”"


def listed(items: Iterable[str], most: int) -> str:
    """As in "a, b and c", or "a, b and 3 more"."""
    every = list(items)
    if len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1} more"]
    return enumerated(every)


def which_is_better(is_lower_better: bool) -> str:
    return f"{'lower' if is_lower_better else 'higher'} is better"
