"""paperread read"""

import os
import signal
import sys
from enum import StrEnum
from typing import Annotated

import typer

from paperread.actions.study.session import ReadingSession
from paperread.actions.study.status import status
from paperread.cli.commands.common import (
    PaperArgument,
    open_library,
    paper_name,
)
from paperread.cli.commands.status import show_status
from paperread.cli.output import ui
from paperread.errors import PaperreadError, Remedy


class Pass(StrEnum):
    survey = "survey"
    read = "read"
    reproduce = "reproduce"


def command(
    paper: PaperArgument = None,
    which: Annotated[Pass | None, typer.Option("--pass", help="Start in this pass.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the next step and end.")] = False,
) -> None:
    """Go through a paper step by step, against the clock.

    Resumes at the first step that is not done. Each answer goes into the notes at once, and the
    keys are shown at the foot of the screen.

    \b
    Examples:
      paperread read
      paperread read 1706.03762 --pass reproduce
    """
    is_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if not as_json and (not is_terminal or os.environ.get("TERM") == "dumb"):
        remedy = Remedy("Run it in one, or see the next step", "status")
        raise PaperreadError("read needs a terminal.", remedy=remedy)
    library = open_library()
    session = ReadingSession(library, paper_name(paper), which and which.value)
    if as_json:
        ui.say_json(session.step)
        return
    if session.step:
        _take_over_terminal(session)
    show_status(status(library, session.paper.id))


def _take_over_terminal(session: ReadingSession) -> None:
    from paperread.cli.reader.screen import Screen

    for name in ("SIGHUP", "SIGTERM"):  # so that the clock is saved and the screen put back
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    ui.activity.clear()
    try:
        Screen(session).run()
    except (EOFError, OSError):  # the terminal is gone
        raise KeyboardInterrupt from None
    finally:
        session.close()
