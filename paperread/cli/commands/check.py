"""paperread check"""

from typing import Annotated

import typer

from paperread.actions.study.code.check import check
from paperread.cli.commands.common import (
    JsonOption,
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.commands.reproduce import DirOption
from paperread.cli.output import ui
from paperread.cli.output.verdicts import show_check, show_verdicts
from paperread.cli.output.workspace import kit_consent


def command(
    paper: PaperArgument = None,
    folder: DirOption = None,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help="The time limit for each step.")
    ] = 10,
    kit: Annotated[
        bool, typer.Option("--kit", help="Test the paper's kit instead of your code.")
    ] = False,
    trust_kit: Annotated[
        bool, typer.Option("--trust-kit", help="Agree to run the kit from the library, as it is.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Run your code, and say what is right and why the rest is not.

    Right steps are ticked in the notes. The exit code is 0 only when all that has a check is
    right, and something was checked.

    \b
    Examples:
      paperread check
      paperread check 1706.03762 --dir attention
      paperread check --json
    """
    agrees = (lambda _: True) if trust_kit else kit_consent()
    checked = check(open_library(), paper_name(paper), folder, timeout, kit, agrees)
    if as_json:
        ui.say_json(checked)
    elif not kit:
        show_check(checked)
    else:
        show_verdicts(checked)
        if checked.run.passed:
            ui.say(("The kit is sound: its answer passes, and each mistake is caught.", "green"))
    if not checked.run.passed:
        raise typer.Exit(1)
