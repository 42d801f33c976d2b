"""paperread search"""

import re
from datetime import date
from enum import Enum
from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, open_library
from paperread.errors import UsageError


class Order(Enum):
    relevance = "relevance"
    date = "date"
    citations = "citations"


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
        Order, typer.Option("--sort", metavar="BY", help="relevance, date or citations.")
    ] = Order.relevance,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=2000, metavar="N", help="How many to show.")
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
    from paperread.actions.picks import remember_table
    from paperread.actions.search import search
    from paperread.cli.cards import found_json
    from paperread.cli.progress import watching
    from paperread.cli.tables import count_cell, show_table
    from paperread.library.lookup import held_copy
    from paperread.model.tex import plain
    from paperread.services.arxiv_query import Search

    categories = tuple(name for given in category or [] for name in given.split(","))
    wanted = Search(" ".join(words or []), categories, tuple(author or []), _day(since))
    library = open_library()
    with watching() as watcher:
        found = search(library, wanted, sort.value, limit, watcher)
    if found.papers:
        remember_table(library, [paper.id for paper in found.papers])
    if as_json:
        ui.say_json([found_json(library, paper) for paper in found.papers])
    elif found.papers:
        rows = [
            (
                f"{number}",
                "*" * bool(held_copy(library, paper)),
                paper.id,
                str(paper.year or ""),
                count_cell(paper.citation_count),
                paper.byline,
                plain(paper.title),
            )
            for number, paper in enumerate(found.papers, 1)
        ]
        header = ("#", "", "Id", "Year", "Cited", "Authors", "Title")
        show_table(header, rows, right=["#", "Cited"], optional=["Authors"], wrap=True)
        part = sort is Order.citations and found.ranked < found.total
        ranked = f", the most cited of the {found.ranked} best matches" * part
        ui.tell(f"{len(rows)} of {found.total:,}{ranked}. Get one with: paperread fetch --pick 1")
    else:
        ui.tell("arXiv found nothing. Try fewer words.")
    ui.finish(warnings=found.warnings)


def _day(text: str | None) -> date | None:
    if text is None:
        return None
    found = re.fullmatch(r"([12]\d{3})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", text.strip())
    try:
        return date(*(int(part) for part in (found.groups("1") if found else ("0", "0", "0"))))
    except ValueError:
        raise UsageError(f"{text!r} is no date. Give 2024, 2024-06 or 2024-06-15.") from None
