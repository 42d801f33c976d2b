"""The arguments that many commands share, and the library that they work on."""

from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli.quick import open_library as open_library
from paperread.errors import PaperreadError

if TYPE_CHECKING:
    from paperread.library.store import Library
    from paperread.model.paper import Paper


def choose_paper(library: "Library", words: list[str] | None) -> "Paper":
    """Return the one paper that the words name together, or the current one."""
    from paperread.library.lookup import choose

    return choose(library, " ".join(words) if words else None)


def complete_paper(incomplete: str) -> list[tuple[str, str]]:
    from paperread.library.lookup import completions

    try:
        library = open_library()
        return completions(library, incomplete)
    except PaperreadError:
        return []


PaperArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PAPER",
        help="An id, a link, a key or words of the title. Default: the current paper.",
        show_default=False,
        autocompletion=complete_paper,
    ),
]
PapersArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PAPER",
        help="Ids, links, DOIs, keys or quoted words of a title. Default: the current paper.",
        show_default=False,
        autocompletion=complete_paper,
    ),
]
PaperOption = Annotated[
    str | None,
    typer.Option(
        "--paper",
        "-p",
        metavar="PAPER",
        help="An id, a link, a key or words of the title. Default: the current paper.",
        autocompletion=complete_paper,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
