"""paperread plan"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.actions import Library
from paperread.actions.collect.opening import paper_to_open
from paperread.actions.study.notes.plan import plan
from paperread.cli.commands.common import (
    JsonOption,
    complete_paper,
    open_library,
)
from paperread.cli.output import ui
from paperread.model.text import counted

AnyPaperArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PAPER",
        help="A PDF, a folder, an id, a link, a key or words of the title. Default: the current "
        "paper.",
        show_default=False,
        autocompletion=complete_paper,
    ),
]


def take_in(library: Library, words: list[str] | None) -> str | None:
    """The id of the paper to go on with. Of several, the reader is told which."""
    opened = paper_to_open(library, words or [])
    if opened.paper and opened.among > 1:
        ui.tell(f"All {opened.among:,} papers are held. Going on with {opened.paper.key}.")
    return opened.id


def _budget_option(name: str, default: str) -> object:
    text = f"Time for this pass, such as 45, 5-10 or 2h. Default: {default}."
    return typer.Option(f"--{name}", metavar="TIME", help=text)


def command(
    paper: AnyPaperArgument = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the notes here instead."),
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Add what existing notes lack, changing no line.")
    ] = False,
    latest: Annotated[
        bool,
        typer.Option("--latest", help="With --refresh: move the notes to the newest held version."),
    ] = False,
    survey: Annotated[str | None, _budget_option("survey", "5-10 min")] = None,
    read: Annotated[str | None, _budget_option("read", "60 min")] = None,
    reproduce: Annotated[str | None, _budget_option("reproduce", "3-5 h")] = None,
    as_json: JsonOption = False,
) -> None:
    """Write notes that take you through a paper in three passes.

    Prints their path. Notes that exist are never overwritten. A paper that is not held is added
    or fetched first.

    \b
    Examples:
      paperread plan
      paperread plan ~/Downloads/paper.pdf
      paperread plan 1706.03762 --read 90 --output vault/attention.md
      paperread plan --refresh
      paperread plan --refresh --latest
    """
    times = {"survey": survey, "read": read, "reproduce": reproduce}
    library = open_library()
    planned = plan(library, take_in(library, paper), output, refresh, latest, **times)
    if as_json:
        ui.say_json(planned)
        return
    ui.say(str(planned.notes))
    if planned.outcome == "kept":
        ui.tell("These notes exist and were left as they are. Add what they lack with --refresh.")
    elif planned.outcome == "moved":
        ui.tell(
            f"Moved the notes to v{planned.version}. What has no place in it is marked with its "
            f"own version. They are kept as they were in {planned.old_notes}."
        )
    elif planned.outcome == "refreshed":
        ui.tell(f"Added {counted(planned.added, 'part')}." if planned.added else "Nothing to add.")
    elif ui.is_watched():
        ui.tell("Next: ", ("paperread read", "cyan"), " or ", ("paperread open --notes", "cyan"))
