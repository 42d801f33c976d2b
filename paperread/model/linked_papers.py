"""The papers that an index says a paper cites, or is cited by."""

from dataclasses import dataclass

from paperread.model.paper import Paper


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
