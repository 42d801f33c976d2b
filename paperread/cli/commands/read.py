"""paperread read"""

import os
import signal
import sys
import threading
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions import open_store
from paperread.actions.collect.opening import paper_to_open
from paperread.actions.study.notes.session import ReadingSession
from paperread.actions.study.notes.status import status
from paperread.cli.commands.common import open_library
from paperread.cli.commands.plan import AnyPaperArgument, take_in
from paperread.cli.commands.status import show_status
from paperread.cli.output import ui
from paperread.cli.reader.warnings import ScreenWatcher
from paperread.errors import PaperreadError, Remedy, UsageError


class Pass(StrEnum):
    survey = "survey"
    read = "read"
    reproduce = "reproduce"


def command(
    paper: AnyPaperArgument = None,
    which: Annotated[Pass | None, typer.Option("--pass", help="Start in this pass.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Read in the browser.")] = False,
    port: Annotated[
        int | None,
        typer.Option("--port", min=0, max=65535, metavar="PORT", help="With --web: listen here."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="With --web: only print the address.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the next step and end.")] = False,
) -> None:
    """Go through a paper step by step, against the clock.

    Resumes at the first step that is not done. Each answer goes into the notes at once, and the
    keys are shown at the foot of the screen. With --web, the paper's pages stand beside the steps,
    and its symbols, citations and equations explain themselves. A paper that is not held is
    added or fetched first. Of a folder, the first paper that is not finished is opened, or with
    --web the front page.

    \b
    Examples:
      paperread read
      paperread read --web ~/Downloads/paper.pdf
      paperread read 1706.03762 --pass reproduce
    """
    if web and as_json:
        raise UsageError("--web and --json do not go together. Leave one out.")
    if web:
        _serve(paper or [], which and which.value, port, not no_browser)
        return
    if port is not None or no_browser:
        raise UsageError("--port and --no-browser are for the browser. Add --web.")
    is_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if not as_json and (not is_terminal or os.environ.get("TERM") == "dumb"):
        remedy = Remedy("Run it in one, or see the next step", "status")
        raise PaperreadError("read needs a terminal.", remedy=remedy)
    library = open_store(watcher=(watcher := ScreenWatcher()))
    session = ReadingSession(library, take_in(library, paper), which and which.value)
    if as_json:
        ui.say_json(session.step)
        return
    if session.step:
        _take_over_terminal(session, watcher)
    show_status(status(library, session.paper.id))


def _serve(words: list[str], pass_name: str | None, port: int | None, opens: bool) -> None:
    from paperread.web.server import Site

    opened = paper_to_open(open_library(), words)
    ui.activity.clear()
    with Site(port) as site, suppress(KeyboardInterrupt):
        address = site.address if opened.among > 1 else site.address_of(opened.id, pass_name)
        _stop_gently()
        ui.write(f"{address}\n")
        sys.stdout.flush()
        ui.tell(("Reading in the browser, at this address. Ctrl-C stops it.", "dim"))
        if opens:
            # Some browsers do not return until they are closed.
            entrance = site.entrance(address)
            threading.Thread(target=_open_browser, args=[entrance], daemon=True).start()
        site.serve()


def _open_browser(entrance: Path | None) -> None:
    import webbrowser

    if not entrance or not webbrowser.open(entrance.as_uri()):
        ui.tell(("No browser could be started. Open the address yourself.", "dim"))


def _stop_gently() -> None:
    """Take a hang-up or a kill as Ctrl-C, so that the clock is saved and the screen put back."""
    for name in ("SIGHUP", "SIGTERM"):
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)


def _take_over_terminal(session: ReadingSession, watcher: ScreenWatcher) -> None:
    from paperread.cli.reader.screen import Screen

    _stop_gently()
    ui.activity.clear()
    try:
        Screen(session, watcher).run()
    except (EOFError, OSError):  # the terminal is gone
        raise KeyboardInterrupt from None
    finally:
        session.close()
