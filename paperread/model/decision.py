"""Why the extractor took a piece of a paper for one thing and not for another."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Decision:
    page: int
    text: str
    verdict: str  # "not a heading", or "read as running text"
    reason: str = ""
