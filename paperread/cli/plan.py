"""paperread plan"""

from pathlib import Path
from typing import Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, choose_paper, open_library
from paperread.errors import UsageError
from paperread.model.budgets import BUDGET_HELP, PASSES, Budget, parse_budget
from paperread.model.text import counted


def _budget_option(name: str, default: str) -> object:
    text = f"Time for this pass, such as 45, 5-10 or 2h. Default: {default}."
    return typer.Option(f"--{name}", metavar="TIME", help=text)


def command(
    paper: PaperArgument = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the notes here instead."),
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Add what existing notes lack, changing no line.")
    ] = False,
    survey: Annotated[str | None, _budget_option("survey", "5-10 min")] = None,
    read: Annotated[str | None, _budget_option("read", "60 min")] = None,
    reproduce: Annotated[str | None, _budget_option("reproduce", "3-5 h")] = None,
    as_json: JsonOption = False,
) -> None:
    """Write notes that take you through a paper in three passes.

    Prints their path. Notes that exist are never overwritten.

    \b
    Examples:
      paperread plan
      paperread plan 1706.03762 --read 90 --output vault/attention.md
      paperread plan --refresh
    """
    from paperread.actions.plan import plan
    from paperread.cli.progress import watching
    from paperread.settings import absolute

    if str(output) == "-":
        raise UsageError(
            "Notes need a file, for their links. Give --output a name such as notes.md."
        )
    given = zip(PASSES, (survey, read, reproduce), strict=True)
    budgets = {name: _budget(name, text) for name, text in given if text is not None}
    library = open_library()
    held = choose_paper(library, paper)
    with watching() as watcher:
        watcher.status("Reading the paper")
        planned = plan(library, held, output and absolute(output), budgets, refresh)
    ui.finish(warnings=planned.warnings)
    if budgets and planned.outcome != "written":
        ui.warn(
            "Existing notes keep their budgets. Edit the heading, or use --output for new ones."
        )
    if as_json:
        ui.say_json({"id": held.id, "notes": planned.path, "outcome": planned.outcome})
        return
    ui.say(str(planned.path))
    if planned.outcome == "kept":
        ui.tell("These notes exist and were left as they are. Add what they lack with --refresh.")
    elif planned.outcome == "refreshed":
        ui.tell(f"Added {counted(planned.added, 'part')}." if planned.added else "Nothing to add.")
    elif ui.is_watched():
        ui.tell("Next: ", ("paperread read", "cyan"), " or ", ("paperread open --notes", "cyan"))


def _budget(name: str, text: str) -> Budget:
    if budget := parse_budget(text):
        return budget
    raise UsageError(f"{text!r} is no time for --{name}. {BUDGET_HELP}")
