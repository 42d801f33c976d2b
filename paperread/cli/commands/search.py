"""paperread search"""

from typing import Annotated

import typer

from paperread.actions.discover.search import search
from paperread.cli.commands.common import (
    JsonOption,
    open_library,
)
from paperread.cli.output import ui
from paperread.cli.output.tables import count_cell, show_table
from paperread.model.tex import plain


def command(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORDS", help="Words, or a whole title.")
    ] = None,
    category: Annotated[
        list[str] | None,
        typer.Option("--category", "-c", metavar="NAME", help="Such as cs.CL; repeat it for more."),
    ] = None,
    author: Annotated[
        list[str] | None, typer.Option("--author", metavar="NAME", help="By this author.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="From 2024, 2024-06 or 2024-06-15 on.")
    ] = None,
    sort: Annotated[
        str, typer.Option("--sort", metavar="BY", help="relevance, date or citations.")
    ] = "relevance",
    limit: Annotated[
        int, typer.Option("--limit", "-n", metavar="N", help="How many to show.")
    ] = 10,
    as_json: JsonOption = False,
) -> None:
    """Search arXiv. A * marks the papers that you hold.

    \b
    Examples:
      paperread search attention is all you need
      paperread search diffusion --category cs.CV --since 2024 --sort citations
      paperread search --category cs.CL
      paperread fetch --pick 2,5
    """
    found = search(open_library(), " ".join(words or []), category, author, since, sort, limit)
    if as_json:
        ui.say_json(found)
    elif found:
        rows = [
            (
                f"{number}",
                "*" if result.folder else "",
                result.paper.id,
                str(result.paper.year or ""),
                count_cell(result.paper.citation_count),
                result.paper.byline,
                plain(result.paper.title),
            )
            for number, result in enumerate(found, 1)
        ]
        header = ("#", "", "Id", "Year", "Cited", "Authors", "Title")
        show_table(header, rows, right=["#", "Cited"], optional=["Authors"], wrap=True)
        is_part = sort == "citations" and found.ranked < found.total
        ranked = f", the most cited of the {found.ranked} best matches" if is_part else ""
        ui.tell(f"{len(rows)} of {found.total:,}{ranked}. Get one with: paperread fetch --pick 1")
    else:
        ui.tell("arXiv found nothing. Try fewer words.")
