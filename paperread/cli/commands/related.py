"""paperread related"""

from typing import Annotated

import typer

from paperread.actions.discover.related import Related, related
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.output import ui
from paperread.model.tex import plain
from paperread.model.text import counted


def command(
    paper: PaperArgument = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", metavar="N", help="Rows in each list.")
    ] = 5,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Ask again, though the last replies are fresh.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show what to read before a paper, after it, and beside it.

    "Read first" is also added to the paper's notes. A * marks the papers that you hold.

    \b
    Examples:
      paperread related
      paperread related 1706.03762 --limit 10
      paperread fetch --pick 1
    """
    result = related(open_library(), paper_name(paper), limit, refresh)
    (ui.say_json if as_json else _show)(result)


def _show(result: Related) -> None:
    number = 0
    for title, rows, note in (
        ("Read first", result.read_first, ""),
        ("Read next", result.read_next, _part_ranked(result)),
        ("Similar", result.similar, ""),
    ):
        ui.say((title, "bold"))
        if note:
            ui.paragraph(note, "dim", "  ")
        for row in rows:
            number += 1
            other, count = row.paper, row.paper.citation_count
            mark = "*" if row.folder else " "
            ui.paragraph(plain(other.title), indent=" " * 6, first=f"{number:3} {mark} ")
            cited = None if count is None else counted(count, "citation")
            facts = (f"{other.byline} {other.year or ''}".strip(), other.id, cited, row.reason)
            ui.paragraph(" · ".join(filter(None, facts)), "dim", " " * 6)
        if not rows:
            ui.say(("  None are known.", "dim"))
        ui.say()
    if result.checked:
        ui.say((f"Semantic Scholar's data is from {result.checked}.", "dim"))
    if number:
        ui.say("Get one with: ", ("paperread fetch --pick 1", "cyan"))


def _part_ranked(result: Related) -> str:
    if not result.citing or not result.citing.rows:
        return ""
    if result.citing.next is None:
        return f"Ranked from all of its {counted(result.citing.rows, 'citing paper')}."
    total = f"{count:,}" if (count := result.paper.citation_count) else "its"
    return (
        f"Ranked from only the newest {result.citing.rows:,} of {total} citing papers, since "
        "Semantic Scholar lists them by date."
    )
