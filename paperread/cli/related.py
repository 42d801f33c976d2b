"""paperread related"""

from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, choose_paper, open_library
from paperread.model.text import counted

if TYPE_CHECKING:
    from paperread.actions.related import Related
    from paperread.library.store import Library
    from paperread.model.paper import Paper


def command(
    paper: PaperArgument = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=30, metavar="N", help="Rows in each list.")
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
    from paperread.actions.outline import outline_of
    from paperread.actions.picks import remember_table
    from paperread.actions.plan import plan
    from paperread.actions.related import related
    from paperread.cli.cards import found_json
    from paperread.cli.progress import watching

    library = open_library()
    held = choose_paper(library, paper)
    with watching() as watcher:
        watcher.status("Reading the paper")
        result = related(library, held, outline_of(library, held), limit, refresh, watcher)
        if result.read_first and library.folder(held).held_notes:
            plan(library, held, refresh=True, only="survey.read-first")
    lists = {name: getattr(result, name) for name in ("read_first", "read_next", "similar")}
    remember_table(library, [row.paper.id for rows in lists.values() for row in rows])
    if as_json:
        shown = {
            name: [found_json(library, row.paper) | {"reason": row.reason} for row in rows]
            for name, rows in lists.items()
        }
        ranked = result.citing and result.citing.rows
        ui.say_json({"id": held.id, **shown, "citations_ranked": ranked, "checked": result.checked})
    else:
        _show(library, held, result)
    ui.finish(warnings=result.warnings)


def _show(library: "Library", paper: "Paper", result: "Related") -> None:
    from paperread.library.lookup import held_copy
    from paperread.model.tex import plain

    number = 0
    for title, rows, note in (
        ("Read first", result.read_first, ""),
        ("Read next", result.read_next, _part_ranked(paper, result)),
        ("Similar", result.similar, ""),
    ):
        ui.say((title, "bold"))
        if note:
            ui.paragraph(note, "dim", "  ")
        for row in rows:
            number += 1
            other, count = row.paper, row.paper.citation_count
            mark = "*" if held_copy(library, other) else " "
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


def _part_ranked(paper: "Paper", result: "Related") -> str:
    if not result.citing or not result.citing.rows:
        return ""
    if result.citing.next is None:
        return f"Ranked from all of its {counted(result.citing.rows, 'citing paper')}."
    total = f"{paper.citation_count:,}" if paper.citation_count else "its"
    return (
        f"Ranked from only {result.citing.rows:,} of {total} citing papers: the first that "
        "Semantic Scholar lists."
    )
