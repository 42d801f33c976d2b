"""What a reader marked in a paper."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Highlight:
    page: int
    quote: str  # the paper's words; "" for a comment that marks none
    comment: str = ""
    start: int | None = None  # among the page's characters, where that is known
    is_struck: bool = False  # struck out, and so no highlight
