"""paperread read"""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import PaperArgument, choose_paper, open_library
from paperread.errors import PaperreadError

if TYPE_CHECKING:
    from paperread.actions.sitting import Sitting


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
    from paperread.actions.sitting import Sitting
    from paperread.cli.progress import watching
    from paperread.cli.status import show_status

    library = open_library()
    held = choose_paper(library, paper)
    is_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if not as_json and (not is_terminal or os.environ.get("TERM") == "dumb"):
        raise PaperreadError(
            "read needs a terminal. Run it in one, or see the next step with: paperread status"
        )
    with watching() as watcher:
        watcher.status("Reading the paper")
        sitting = Sitting(library, held, which and which.value)
        shown = sitting.shown() if sitting.step else None
        glossary = sitting.glossary(shown) if shown else []
    if as_json:
        step = sitting.step
        ui.say_json(
            step
            and shown
            and {
                "id": step.id,
                "pass": step.pass_name,
                "title": shown.title,
                "page": shown.page,
                "seconds": step.block.seconds,
                "text": [line.text for line in shown.lines if line.text],
                "glossary": [asdict(entry) for entry in glossary],
                "questions": [{"text": q.text, "answer": q.answer or None} for q in step.questions],
            }
        )
        return
    if sitting.step:
        _sit(sitting)
    show_status(library, library.get(held.id) or held)


def _sit(sitting: "Sitting") -> None:
    from paperread.cli.reader.loop import Reader
    from paperread.cli.reader.terminal import Terminal

    for name in ("SIGHUP", "SIGTERM"):  # so that the clock is saved and the screen put back
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    terminal = Terminal()
    try:
        terminal.open()
        Reader(sitting, terminal).run()
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        with suppress(PaperreadError, OSError):
            sitting.time.save()
        terminal.close()
